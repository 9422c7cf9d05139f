import { ask, replays } from "../api/client";
import { reasonOf } from "../api/errors";
import { Form } from "../shell/actions";
import { navigate } from "../shell/router";
import { toast } from "../shell/Toasts";
import { deleting as words } from "../words/comments";

export function DeleteImport({ gameId }: { gameId: string }) {
  async function remove() {
    await ask(replays.deleteImport, { gameId }).catch((error: unknown) => {
      // A repeat finds it gone.
      if (reasonOf(error) !== "NO_SUCH_GAME") throw error;
    });
    navigate("/history", { replace: true });
    toast(words.done);
  }
  return (
    <Form action={remove} submit={words.submit} look="danger">
      <p>{words.help}</p>
    </Form>
  );
}
