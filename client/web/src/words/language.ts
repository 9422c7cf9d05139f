/** The language on show, and marking the messages that are translated. */

import { type Messages, setupI18n } from "@lingui/core";
import { computed, signal } from "@preact/signals";

/** Lingui's compiled messages, by their numbers. `null` is one that has no translation. */
export type Catalogue = (Messages[string] | null)[];

type Values = Record<string, string | number | undefined>;

export const ENGLISH = "en";

const spoken = signal({ code: ENGLISH, lingui: setupI18n({ locale: ENGLISH }) });

/** Its code, such as "cs". */
export const language = computed(() => spoken.value.code);

export function speak(code: string, catalogue: Catalogue): void {
  const messages = Object.fromEntries(catalogue.flatMap((each, id) => (each ? [[id, each]] : [])));
  document.documentElement.lang = code;
  spoken.value = { code, lingui: setupI18n({ locale: code, messages: { [code]: messages } }) };
}

/** For `Intl`. The page's English writes its dates and lists in the British way. */
export function locale(): string {
  return language.value === ENGLISH ? "en-GB" : language.value;
}

/**
 * Words a whole sentence or label, which must be a plain literal in ICU's format. The build
 * replaces it with its number and its compiled parts, so that no compiler runs in the browser.
 */
export function t(english: string, values: Values = {}): string {
  const [id, ...message] = english as unknown as [number, ...unknown[]];
  // Lingui reads \u0041 as an escape even in a value, and a player's text must stay as it is.
  const escaped = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === "string" ? value.replaceAll("\\", "\\u005c") : value,
  ]);
  const options = { message: message as unknown as string };
  return spoken.value.lingui._(String(id), Object.fromEntries(escaped) as Values, options);
}

/** The context tells apart two uses of the same English, which a translation may not share. */
export function tIn(_context: string, english: string, values?: Values): string {
  return t(english, values);
}

/** Words that follow the language. Read them while drawing, and never into a module's constant. */
export function worded<Words extends object>(word: () => Words): Words {
  const current = computed(word);
  return new Proxy({} as Words, {
    get: (_, key) => current.value[key as keyof Words],
    ownKeys: () => Reflect.ownKeys(current.value),
    getOwnPropertyDescriptor: (_, key) => Reflect.getOwnPropertyDescriptor(current.value, key),
  });
}
