/** Which language the page is in: the account's choice, or else this browser's. */

import { computed, effect, signal } from "@preact/signals";

import { accounts, ask, linksLanguage } from "../api/client";
import { messageOf, Problem } from "../api/errors";
import { account } from "../login/session";
import { general } from "../words/general";
import { language } from "../words/language";
import { fetchCatalogue, firstOffered, LANGUAGES, showIn } from "./catalogues";
import { Select } from "./fields";
import { Icon } from "./Icon";
import { recall, remember } from "./storage";
import { toast } from "./Toasts";

/** The last choice, also an account's, so that the next visit begins in it. */
const chosen = signal(recall("language"));
/** Whether it was made with nobody logged in. It then goes to the next account, if that has none. */
let unsaved = recall("language-unsaved") === true;

const wanted = computed(() =>
  firstOffered([
    linksLanguage.value,
    account.value?.language,
    chosen.value,
    ...navigator.languages,
  ]),
);

/** It is done once the first screen can be drawn. Without its catalogue, the page is English. */
export async function followLanguage(): Promise<void> {
  const show = (code: string) => showIn(code).catch(() => undefined);
  await show(wanted.value);
  effect(() => void show(wanted.value));
  addEventListener("online", () => void show(wanted.value));
  effect(() => {
    if (!account.value) return;
    const own = account.value.language;
    if (!own && unsaved) save(wanted.peek()).catch(() => undefined);
    keep(own || chosen.peek(), false);
  });
}

function keep(code: unknown, forNextAccount: boolean): void {
  remember("language", (chosen.value = code));
  remember("language-unsaved", (unsaved = forNextAccount) || undefined);
}

async function save(code: string): Promise<void> {
  const saved = (await ask(accounts.updateAccount, { language: code })).account;
  if (account.value?.id === saved?.id) account.value = saved;
}

/** The account is told first, since its choice decides how the server words what is fetched next. */
async function change(code: string): Promise<void> {
  await fetchCatalogue(code).catch(() => Promise.reject(new Problem(general.unreachable)));
  if (account.value) await save(code);
  else keep(code, true);
  await showIn(code);
}

/** The choice that is under way. */
const asked = signal<string | undefined>(undefined);

function choose(code: string): void {
  asked.value = code;
  change(code)
    .catch((error: unknown) => toast(messageOf(error)))
    .finally(() => (asked.value = undefined));
}

/** As its own speakers write it. */
function nameOf(code: string): string {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  return name.charAt(0).toLocaleUpperCase(code) + name.slice(1);
}

export function LanguageField() {
  return (
    <Select
      label={general.language}
      help={general.languageHelp}
      value={asked.value ?? language.value}
      choices={LANGUAGES.map((code) => [code, nameOf(code)])}
      onChange={choose}
    />
  );
}

/** For a top bar. It is only a globe, unless there is room to have it `named`. */
export function LanguageSwitch({ named = false }) {
  if (linksLanguage.value) return null;
  return (
    <span class="language-switch">
      <Icon name="language" />
      {named && <span aria-hidden="true" data-text={nameOf(language.value)} />}
      <select
        aria-label={general.language}
        title={general.language}
        value={asked.value ?? language.value}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        {LANGUAGES.map((code) => (
          <option key={code} value={code} lang={code}>
            {nameOf(code)}
          </option>
        ))}
      </select>
    </span>
  );
}
