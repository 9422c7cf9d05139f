// node build.js [FOLDER] writes the page's files, by default to where the server ships them.
// node build.js --tests writes the unit tests to build/tests, as Node can run them.
import { cpSync, readdirSync, rmSync } from "node:fs";

import { build } from "esbuild";

const [argument = "../../server/arboretum_server/api/http/static"] = process.argv.slice(2);

if (argument === "--tests") {
  const tests = readdirSync("src", { recursive: true }).filter((name) => name.endsWith(".test.ts"));
  rmSync("build/tests", { recursive: true, force: true });
  await build({
    entryPoints: tests.map((name) => `src/${name}`),
    entryNames: "[name]",
    outdir: "build/tests",
    bundle: true,
    platform: "node",
    format: "esm",
  });
} else {
  rmSync(argument, { recursive: true, force: true });
  cpSync("public", argument, { recursive: true });
  await build({
    entryPoints: { app: "src/main.tsx", worker: "src/worker/worker.ts" },
    outdir: argument,
    bundle: true,
    minify: true,
    target: ["chrome111", "firefox115", "safari16.4"],
  });
}
