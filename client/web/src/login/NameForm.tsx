import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";

import { messageOf, Problem } from "../api/errors";
import { isClosed } from "../api/server";
import { startLessons } from "../game/lessons";
import { Form } from "../shell/actions";
import { TextField } from "../shell/fields";
import { toast } from "../shell/Toasts";
import { language } from "../words/language";
import { admission, login } from "../words/login";
import { account, register } from "./session";

export const LONGEST_NAME = 20;

/** While this is set, the form stays on show, though the account may already be there. */
export const entering = signal(false);

/** Makes an account, and then does something with it. */
export function NameForm(props: {
  submit: string;
  /** A name for whoever types none. With `true`, one is made up. */
  suggest?: boolean | string;
  /** The operator's, from a link. */
  code?: string;
  /** The secret of a game's invitation, which may serve in place of a code. */
  invitation?: string;
  /** By default, whether the server is closed. */
  needsCode?: boolean;
  then?: (requestId: string) => Promise<unknown>;
  children?: ComponentChildren;
}) {
  const suggestion = useMemo(
    () => (typeof props.suggest === "string" ? props.suggest : suggestedName()),
    [language.value],
  );
  const [typed, setTyped] = useState("");
  const [code, setCode] = useState(props.code ?? "");
  async function enter(requestId: string) {
    entering.value = true;
    try {
      if (!account.value) {
        await register(typed ? asName(typed) : suggestion, {
          code: code.trim(),
          invitation: props.invitation,
        });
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
        maxLength={LONGEST_NAME}
        autocomplete="nickname"
        value={typed}
        onChange={setTyped}
      />
      {(props.needsCode ?? isClosed()) && (
        <TextField
          label={admission.code}
          help={props.code ? undefined : admission.codeHelp}
          required
          maxLength={500}
          value={code}
          onChange={setCode}
        />
      )}
      {props.children}
    </Form>
  );
}

/** A name has no spaces, and most people's own have one. */
export function asName(typed: string): string {
  if (!typed.trim()) throw new Problem(login.onlySpaces);
  return typed.trim().replace(/\s+/g, "-");
}

function suggestedName(): string {
  const below = (count: number) => Math.floor(Math.random() * count);
  const parts = login.nameParts.map((choices) => choices[below(choices.length)]);
  return `${parts.join("")}${10 + below(90)}`;
}
