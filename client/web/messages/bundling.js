// What a bundle needs of the languages: numbered messages, their catalogues, and translated markup.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

import { compiled, languages, read } from "./catalogues.js";
import { compiledSource, inTheCode, MARKUP } from "./source.js";

const messages = inTheCode();
const translations = new Map(languages().map((code) => [code, read(code)]));

/** The keys of the messages in these source files. */
export function keysIn(files) {
  return [...messages.keys()].filter((key) =>
    messages.get(key).files.some((f) => files.includes(f)),
  );
}

/** An esbuild plugin. A message's number is its place among the `keys`. */
export function numbering(keys) {
  const numbers = new Map(keys.map((key, number) => [key, number]));
  return {
    name: "number-messages",
    setup(builder) {
      builder.onLoad({ filter: /src[\\/]words[\\/]\w+\.ts$/ }, ({ path }) => ({
        contents: compiledSource(`src/words/${basename(path)}`, (key) => numbers.get(key)),
        loader: "ts",
      }));
    },
  };
}

/** Writes a file for each language and each list of keys, and gives their addresses by language. */
export function writeCatalogues(outdir, parts) {
  function write(code, keys) {
    const text = catalogue(code, keys);
    const name = `chunk-${code}-${createHash("sha256").update(text).digest("hex").slice(0, 8)}.json`;
    writeFileSync(join(outdir, name), text);
    return `/${name}`;
  }
  return Object.fromEntries(languages().map((code) => [code, parts.map((k) => write(code, k))]));
}

/** Each language gets a manifest, and a line for a browser that runs no script. */
export function translatePageMarkup(outdir) {
  const manifest = JSON.parse(readFileSync(join(outdir, "app.webmanifest"), "utf8"));
  for (const lang of languages()) {
    const own = { ...manifest, lang, description: markup(lang, "description") };
    writeFileSync(join(outdir, `app.${lang}.webmanifest`), JSON.stringify(own));
  }
  const lines = languages().map(
    (code) => `<p class="state" lang="${code}">${escaped(markup(code, "pageNeedsScript"))}</p>`,
  );
  const index = readFileSync(join(outdir, "index.html"), "utf8");
  const whole = index.replace("</noscript>", (end) => lines.join("") + end);
  writeFileSync(join(outdir, "index.html"), whole);
}

/** Each language gets a template of the exported file, with its catalogue inside. */
export function translateExportMarkup(outdir, keys) {
  const english = readFileSync(join(outdir, "replay.html"), "utf8");
  for (const code of languages()) {
    // The file is ASCII, and Python fills in whatever follows a dollar sign.
    const words = catalogue(code, keys).replace(
      /[^ -~]|[<$]/g,
      (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
    const own = english
      .replace('lang="en"', `lang="${code}"`)
      .replace(MARKUP.fileNeedsScript, () => escaped(markup(code, "fileNeedsScript")))
      .replace(">[]<", () => `>${words}<`);
    writeFileSync(join(outdir, `replay.${code}.html`), own);
  }
}

function catalogue(code, keys) {
  return JSON.stringify(keys.map((key) => translated(code, key)));
}

function translated(code, key) {
  return compiled(code, messages.get(key).english, translations.get(code).get(key));
}

function markup(code, name) {
  return translated(code, MARKUP[name])?.join("") ?? MARKUP[name];
}

function escaped(text) {
  return text.replace(/[^ -~]|[<&$]/gu, (sign) => `&#${sign.codePointAt(0)};`);
}
