// Brings the page's PO files up to date with the messages in the code. With --check, it only lists
// what is missing, stale or wrong in them. To begin a language, give its code, such as de or pt_BR.
import { faults, fileOf, languages, read, update } from "./catalogues.js";
import { inTheCode } from "./source.js";

const [given, messages] = [process.argv.slice(2), inTheCode()];

if (given[0] === "--check") {
  const found = languages().flatMap((code) =>
    faults(code, read(code), messages).map((why) => `${fileOf(code)}: ${why}`),
  );
  if (found.length) {
    console.error([...found, "Run `make messages`, and translate these."].join("\n"));
    process.exitCode = 1;
  }
} else {
  const begun = Intl.getCanonicalLocales(given.map((code) => code.replaceAll("_", "-")));
  for (const code of new Set([...languages(), ...begun])) update(code, messages);
}
