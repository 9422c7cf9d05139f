// The messages in the page's source: each is the literal in a call of `t` or `tIn`.
import { readdirSync, readFileSync } from "node:fs";

import { compileMessageOrThrow } from "@lingui/message-utils/compileMessage";
import ts from "typescript";

/** These stand in the files that a browser reads before any script runs. */
export const MARKUP = {
  description: "Plant trees, lay paths, and keep the right cards in hand.",
  pageNeedsScript: "Arboretum needs JavaScript. Turn it on, and reload.",
  fileNeedsScript: "To step through the game, open this file in a browser with JavaScript.",
};

export function keyOf(english, context) {
  return context ? `${context}\x04${english}` : english;
}

/** By their keys, each with the files that have it and its notes for translators. */
export function inTheCode() {
  const messages = new Map();
  function add({ english, context, note }, file) {
    const key = keyOf(english, context);
    if (!messages.has(key)) messages.set(key, { english, context, notes: [], files: [] });
    const { notes, files } = messages.get(key);
    if (note && !notes.includes(note)) notes.push(note);
    if (!files.includes(file)) files.push(file);
  }
  for (const name of readdirSync("src/words").sort()) {
    const file = `src/words/${name}`;
    for (const call of callsIn(file).messages) add(call, file);
  }
  for (const english of Object.values(MARKUP)) add({ english }, "messages/source.js");
  return messages;
}

/** The file's source, with each message as `t` wants it: its number, and its compiled parts. */
export function compiledSource(file, numberOf) {
  const { text, messages, tables } = callsIn(file);
  const edits = messages.flatMap(({ english, context, literal, contextLiteral }) => {
    const parts = [numberOf(keyOf(english, context)), ...compileMessageOrThrow(english)];
    return [[literal, JSON.stringify(parts)], ...(context ? [[contextLiteral, '""']] : [])];
  });
  // So that a bundle leaves out the words that it doesn't use.
  edits.push(...tables.map((name) => [name, "/* @__PURE__ */ worded"]));
  return edits
    .sort(([a], [b]) => b.end - a.end)
    .reduce((all, [node, to]) => all.slice(0, node.getStart()) + to + all.slice(node.end), text);
}

const parsed = new Map();

function callsIn(file) {
  if (parsed.has(file)) return parsed.get(file);
  const text = readFileSync(file, "utf8");
  const found = { text, messages: [], tables: [] };
  function visit(node) {
    const name = ts.isCallExpression(node) && node.expression.getText();
    if (name === "worded") found.tables.push(node.expression);
    if (name === "t" || name === "tIn") found.messages.push(messageIn(node, file));
    ts.forEachChild(node, visit);
  }
  if (file !== "src/words/language.ts") {
    visit(ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true));
  }
  parsed.set(file, found);
  return found;
}

function messageIn(call, file) {
  const [contextLiteral, literal, values] =
    call.expression.text === "t" ? [undefined, ...call.arguments] : call.arguments;
  const refuse = (why) => new Error(`${file}: ${why}: ${call.getText()}`);
  if (![literal, contextLiteral ?? literal].every(ts.isStringLiteral)) {
    throw refuse("a message must be a plain literal");
  }
  const english = literal.text;
  const given = values?.properties?.map((each) => each.name?.text) ?? (values ? [undefined] : []);
  const lacking = [...placeholders(compileMessageOrThrow(english))].find((n) => !given.includes(n));
  if (lacking && !given.includes(undefined)) throw refuse(`{${lacking}} has no value`);
  const note = /\/\/ Translators: (.*)\s*$/.exec(before(call))?.[1];
  return { english, context: contextLiteral?.text, note, literal, contextLiteral };
}

/** All that precedes the line on which the call begins. */
function before(call) {
  const { text } = call.getSourceFile();
  return text.slice(0, text.lastIndexOf("\n", call.getStart())).split("\n").at(-1);
}

/** Each placeholder of a compiled message, with those inside its plurals, as [name, kind, forms]. */
export function argumentsOf(parts) {
  return parts
    .filter(Array.isArray)
    .flatMap((part) => [
      part,
      ...(typeof part[2] === "object" ? Object.values(part[2]) : [])
        .filter(Array.isArray)
        .flatMap(argumentsOf),
    ]);
}

export function placeholders(parts) {
  return new Set(argumentsOf(parts).map(([name]) => name));
}
