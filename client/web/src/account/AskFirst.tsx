import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { getRecovery, meansOfRecovery } from "../login/session";
import { Form } from "../shell/actions";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { Sheet } from "../shell/Sheet";
import { removing as words } from "../words/account";

interface Removal {
  button: string;
  /** The button's name for a screen reader, where a list has several. */
  label?: string;
  question: string;
  /** Which means of recovery this is, if it is one. */
  means?: "byMail" | "passkeys" | "otherDevices";
  remove: () => Promise<unknown>;
  children: ComponentChildren;
}

/** A button that removes a way to log in. It asks first, and says so if that is the last. */
export function AskFirst(props: Removal) {
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  return (
    <>
      <button class="button" aria-label={props.label} onClick={() => setAsking(true)}>
        {props.button}
      </button>
      {asking && (
        <Sheet title={props.question} onClose={close}>
          <Question {...props} remove={() => props.remove().then(close)} />
          <button class="button" onClick={close}>
            {words.keep}
          </button>
        </Sheet>
      )}
    </>
  );
}

function Question({ button, means, remove, children }: Removal) {
  return (
    <Loaded from={useLoading(getRecovery)}>
      {(recovery) => (
        <Form action={remove} submit={button} look="danger">
          {children}
          {means && !!recovery[means] && meansOfRecovery(recovery) === 1 && (
            <p class="warning">{words.last}</p>
          )}
        </Form>
      )}
    </Loaded>
  );
}
