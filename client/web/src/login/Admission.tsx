import { server } from "../api/server";
import { admission as words } from "../words/login";

/** For a server that doesn't admit everybody. */
export function HowToGetIn({ why = words.how(server.value.registration) }) {
  return (
    <div class="note">
      <p>{why}</p>
      <p>{words.whomToAsk(server.value.contact)}</p>
    </div>
  );
}
