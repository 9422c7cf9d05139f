// node build.js [PAGE EXPORT] writes the page's files and those of the exported replay to these two
// folders, by default to where the server and the client ship them.
// node build.js --tests writes the unit tests to build/tests, as Node can run them.
import { cpSync, readdirSync, rmSync } from "node:fs";

import { build } from "esbuild";

const [
  argument = "../../server/arboretum_server/api/http/static",
  exported = "../arboretum_client/cli/page/assets",
] = process.argv.slice(2);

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
  await bundle(argument, "public", { app: "src/main.tsx", worker: "src/worker/worker.ts" });
  await bundle(exported, "offline", { replay: "src/replay/offline.tsx" });
}

async function bundle(outdir, copied, entryPoints) {
  rmSync(outdir, { recursive: true, force: true });
  cpSync(copied, outdir, { recursive: true });
  const target = ["chrome111", "firefox115", "safari16.4"];
  await build({ entryPoints, outdir, bundle: true, minify: true, target });
}
