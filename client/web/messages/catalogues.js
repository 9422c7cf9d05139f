// The translators' files: reading, updating, checking and compiling them.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

import { compileMessageOrThrow } from "@lingui/message-utils/compileMessage";
import PO from "pofile";

import { argumentsOf, keyOf, placeholders } from "./source.js";

const FOLDER = "languages";
const HEADER = "What the Arboretum page says. CONTRIBUTING.md says how to translate it.";

/** The codes of the languages that have a file, such as "cs" and "pt-BR". */
export function languages() {
  const files = readdirSync(FOLDER).filter((name) => name.endsWith(".po"));
  return files.map((name) => name.slice(0, -3).replaceAll("_", "-")).sort();
}

export function fileOf(code) {
  return `${FOLDER}/${code.replaceAll("-", "_")}.po`;
}

/** The file's entries, by their keys. */
export function read(code) {
  const text = existsSync(fileOf(code)) ? readFileSync(fileOf(code), "utf8") : "";
  const items = PO.parse(text).items.filter((item) => !item.obsolete);
  return new Map(items.map((item) => [keyOf(item.msgid, item.msgctxt), item]));
}

/** Writes the file anew, with the messages that the code now has. */
export function update(code, messages) {
  const [old, file] = [read(code), new PO()];
  file.comments = [HEADER];
  file.headers = {
    "Project-Id-Version": "Arboretum",
    Language: code.replaceAll("-", "_"),
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=utf-8",
    "Content-Transfer-Encoding": "8bit",
  };
  file.items = [...messages].map(([key, { english, context, notes, files }]) =>
    Object.assign(old.get(key) ?? new PO.Item(), {
      msgid: english,
      msgctxt: context ?? null,
      extractedComments: notes,
      references: files,
    }),
  );
  writeFileSync(fileOf(code), file.toString());
}

export function faults(code, entries, messages) {
  const unused = [...entries].filter(([key]) => !messages.has(key));
  return [
    ...unused.map(([, { msgid }]) => `no longer in the code: ${msgid}`),
    ...[...messages].flatMap(([key, { english }]) => {
      const why = fault(code, english, entries.get(key));
      return why ? [`${why}: ${english}`] : [];
    }),
  ];
}

/** `null` unless there is a sound translation. The page then shows the English. */
export function compiled(code, english, entry) {
  return fault(code, english, entry) ? null : compileMessageOrThrow(entry.msgstr[0]);
}

function fault(code, english, entry) {
  if (!entry?.msgstr[0]) return "missing";
  if (entry.flags.fuzzy) return "stale";
  let parts;
  try {
    parts = compileMessageOrThrow(entry.msgstr[0]);
  } catch {
    return "not in ICU's format";
  }
  const original = compileMessageOrThrow(english);
  const names = (message) => [...placeholders(message)].sort().join();
  if (names(parts) !== names(original)) return "other placeholders";
  const plurals = (message) => argumentsOf(message).filter(([, kind]) => kind === "plural");
  for (const [name] of [...plurals(original), ...plurals(parts)]) {
    const needed = pluralForms(code, name === "fraction");
    const known = new Intl.PluralRules(code).resolvedOptions().pluralCategories;
    const isRight = ([, , forms]) => {
      const given = Object.keys(forms).filter((form) => !/^(offset|\d+)$/.test(form));
      return needed.every((form) => given.includes(form)) && given.every((f) => known.includes(f));
    };
    const own = plurals(parts).filter(([each]) => each === name);
    if (!own.length || !own.every(isRight)) return `{${name}} needs the forms ${needed.join(", ")}`;
  }
  return "";
}

/** Those that whole numbers have, and with `fractions` all of the language's. */
function pluralForms(code, fractions) {
  const rules = new Intl.PluralRules(code);
  const whole = Array.from({ length: 200 }, (_, number) => rules.select(number));
  const used = fractions ? rules.resolvedOptions().pluralCategories : [...whole, "other"];
  return ["zero", "one", "two", "few", "many", "other"].filter((form) => used.includes(form));
}
