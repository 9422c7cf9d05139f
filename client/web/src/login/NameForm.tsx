import { signal } from "@preact/signals";
import { useState } from "preact/hooks";

import { messageOf } from "../api/errors";
import { startLessons } from "../game/lessons";
import { Form } from "../shell/actions";
import { TextField } from "../shell/fields";
import { toast } from "../shell/Toasts";
import { login } from "../words/login";
import { account, register } from "./session";

/** While this is set, the form stays on show, though the account may already be there. */
export const entering = signal(false);

/** Makes an account, and then does something with it. */
export function NameForm(props: {
  submit: string;
  /** A name for whoever types none. With `true`, one is made up. */
  suggest?: boolean | string;
  then?: (requestId: string) => Promise<unknown>;
}) {
  const [suggestion] = useState(() =>
    typeof props.suggest === "string" ? props.suggest : suggestedName(),
  );
  const [typed, setTyped] = useState("");
  async function enter(requestId: string) {
    entering.value = true;
    try {
      if (!account.value) {
        await register(asName(typed) || suggestion);
        startLessons();
      }
      await props.then?.(requestId);
    } catch (error) {
      if (!account.value) throw error;
      toast(messageOf(error)); // The form goes, now that there is an account.
    } finally {
      entering.value = false;
    }
  }
  return (
    <Form action={enter} submit={props.submit}>
      <TextField
        label={login.name}
        help={props.suggest ? login.nameOrSuggestion(suggestion) : login.nameHelp}
        placeholder={props.suggest ? suggestion : undefined}
        required={!props.suggest}
        maxLength={40}
        autocomplete="nickname"
        value={typed}
        onChange={setTyped}
      />
    </Form>
  );
}

/** A name has no spaces, and most people's own have one. */
export function asName(typed: string): string {
  return typed.trim().replace(/\s+/g, "-");
}

function suggestedName(): string {
  const below = (count: number) => Math.floor(Math.random() * count);
  const parts = login.nameParts.map((choices) => choices[below(choices.length)]);
  return `${parts.join("")}${10 + below(90)}`;
}
