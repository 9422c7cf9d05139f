/** Buttons and forms that call the server. Each shows that it is busy, and can't run twice at once. */

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";

import { messageOf } from "../api/errors";
import { newRequestId } from "../api/random";
import { toast } from "./Toasts";

export const DOUBLE_TAP_MS = 400;

/** The id stays the same until the action succeeds, so that pressing again repeats nothing. */
type Action = (requestId: string) => Promise<unknown>;

function useAction(action: Action, fail: (message: string) => void) {
  const [busy, setBusy] = useState(false);
  const state = useRef({ running: false, requestId: newRequestId(), doneAt: -Infinity }).current;
  async function run() {
    // The second half of a double tap can come after a quick server's answer.
    if (state.running || performance.now() - state.doneAt < DOUBLE_TAP_MS) return;
    setBusy((state.running = true));
    try {
      await action(state.requestId);
      state.requestId = newRequestId();
      state.doneAt = performance.now();
    } catch (error) {
      fail(messageOf(error));
    } finally {
      setBusy((state.running = false));
    }
  }
  const renew = () => {
    if (!state.running) Object.assign(state, { requestId: newRequestId(), doneAt: -Infinity });
  };
  return { busy, renew, start: () => void run() };
}

export function ActionButton(props: {
  action: Action;
  look?: "primary" | "danger";
  label?: string;
  children: ComponentChildren;
}) {
  const { busy, start } = useAction(props.action, toast);
  return (
    <button
      type="button"
      class={`button ${props.look ?? ""}`}
      aria-busy={busy}
      aria-label={props.label}
      onClick={start}
    >
      {props.children}
    </button>
  );
}

export function Form(props: {
  action: Action;
  submit: string;
  look?: "primary" | "danger" | "";
  class?: string;
  children?: ComponentChildren;
}) {
  const [error, setError] = useState("");
  const { busy, renew, start } = useAction(props.action, setError);
  return (
    <form
      class={props.class ?? "form"}
      onInput={renew}
      onSubmit={(event) => {
        event.preventDefault();
        setError("");
        start();
      }}
    >
      {props.children}
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
      <button class={`button ${props.look ?? "primary"}`} aria-busy={busy}>
        {props.submit}
      </button>
    </form>
  );
}
