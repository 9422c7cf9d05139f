import { Screen } from "../shell/Screen";
import { Copyable } from "../shell/SharedLink";
import { confirmation as words, loggingIn } from "../words/loggingIn";
import { LogInOrRegister } from "./LogInFirst";

/** An email's "Confirm this address", in another browser than the one that gave the address. */
export function ConfirmationCode({ code }: { code: string }) {
  return (
    <Screen title={words.title}>
      <p class="lead">{words.typeItThere}</p>
      <div class="confirmation-code">
        <Copyable text={code} label={loggingIn.code} />
      </div>
      <p>{words.where}</p>
      <h2>{words.orHere}</h2>
      <LogInOrRegister />
    </Screen>
  );
}
