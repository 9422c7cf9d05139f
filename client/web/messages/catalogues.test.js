import assert from "node:assert/strict";
import { test } from "node:test";

import { compiled, faults } from "./catalogues.js";

const DAYS = "{n, plural, one {# day} other {# days}}";
const POINTS = "{fraction, plural, one {# point} other {# points}}";
const entry = (msgid, czech, flags = {}) => ({ msgid, msgstr: [czech], flags });

function faultsOf(english, czech, flags) {
  const entries = new Map([[english, entry(english, czech, flags)]]);
  return faults("cs", entries, new Map([[english, { english }]])).join("\n");
}

test("a sound translation has no fault", () => {
  assert.equal(faultsOf("{name} wins", "Vyhrává {name}"), "");
  assert.equal(faultsOf(DAYS, "{n, plural, one {# den} few {# dny} other {# dní}}"), "");
});

test("a translation that is missing, stale or unused is found", () => {
  assert.match(faultsOf("Deck", ""), /^missing/);
  assert.match(faultsOf("Deck", "Balíček", { fuzzy: true }), /^stale/);
  const [entries, messages] = [[["Old", entry("Old", "Staré")]], [["New", { english: "New" }]]];
  assert.deepEqual(faults("cs", new Map(entries), new Map(messages)), [
    "no longer in the code: Old",
    "missing: New",
  ]);
});

test("a placeholder that differs is found", () => {
  for (const czech of ["Vyhrává", "Vyhrává {jmeno}", "{name} má {points}"]) {
    assert.match(faultsOf("{name} wins", czech), /^other placeholders/);
  }
  assert.match(faultsOf("{name} wins", "Vyhrává {name"), /^not in ICU's format/);
});

test("a plural needs the forms of its language, and those of fractions where they occur", () => {
  for (const forms of ["one {# den} other {# dní}", "one {a} two {b} few {c} other {d}"]) {
    assert.match(faultsOf(DAYS, `{n, plural, ${forms}}`), /needs the forms one, few, other/);
  }
  assert.match(faultsOf(DAYS, "{n} dní"), /needs the forms/);
  const whole = "{fraction, plural, one {# bod} few {# body} other {# bodů}}";
  assert.match(faultsOf(POINTS, whole), /needs the forms one, few, many, other/);
});

test("a faulty translation is left out of the bundle", () => {
  assert.equal(compiled("cs", "{name} wins", entry("{name} wins", "Vyhrává")), null);
});
