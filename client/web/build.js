// node build.js [PAGE EXPORT] writes the page's files and those of the exported replay to these two
// folders, by default to where the server and the client ship them.
// node build.js --tests writes the unit tests to build/tests, as Node can run them.
import { cpSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";

import { build } from "esbuild";

import {
  keysIn,
  numbering,
  translateExportMarkup,
  translatePageMarkup,
  writeCatalogues,
} from "./messages/bundling.js";

const [
  argument = "../../server/arboretum_server/api/http/static",
  exported = "../arboretum_client/cli/page/assets",
] = process.argv.slice(2);

const MAIN = "src/main.tsx";
const EXPORTED = "src/replay/offline.tsx";
const FOR_BROWSERS = {
  bundle: true,
  minify: true,
  target: ["chrome111", "firefox115", "safari16.4"],
  // A chunk's hash covers its sources' paths, which must be the same wherever node_modules lies.
  preserveSymlinks: true,
};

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
  await bundle(argument, "public", { worker: "src/worker/worker.ts" });
  await bundlePage(argument);
  translatePageMarkup(argument);
  const keys = keysIn(await sourcesOf(EXPORTED));
  await bundle(exported, "offline", { replay: EXPORTED }, [numbering(keys)]);
  translateExportMarkup(exported, keys);
}

async function bundle(outdir, copied, entryPoints, plugins = []) {
  rmSync(outdir, { recursive: true, force: true });
  cpSync(copied, outdir, { recursive: true });
  await build({ ...FOR_BROWSERS, entryPoints, outdir, plugins });
}

/** The files that an entry point imports. Without `chunks`, not those that it fetches on demand. */
async function sourcesOf(entry, { chunks = false } = {}) {
  const options = { entryPoints: [entry], outdir: "build", packages: "external", write: false };
  const { inputs } = (await build({ ...options, bundle: true, metafile: true })).metafile;
  const found = new Set([entry]);
  for (const file of found) {
    for (const { path, kind, external } of inputs[file].imports) {
      if (!external && (chunks || kind !== "dynamic-import")) found.add(path);
    }
  }
  return [...found];
}

/** Writes app.js and app.css, which are the first load, and a chunk for each `import()`. */
async function bundlePage(outdir) {
  const first = keysIn(await sourcesOf(MAIN));
  const all = keysIn(await sourcesOf(MAIN, { chunks: true }));
  const rest = all.filter((key) => !first.includes(key));
  const { outputFiles, metafile } = await build({
    ...FOR_BROWSERS,
    entryPoints: { app: MAIN },
    outdir: "build",
    format: "esm",
    splitting: true,
    chunkNames: "chunk-[hash]",
    plugins: [chunksImportMain(), numbering([...first, ...rest])],
    define: { CATALOGUES: JSON.stringify(writeCatalogues(outdir, [first, rest])) },
    metafile: true,
    write: false,
  });
  // esbuild's app.js only imports the one shared chunk, which can as well take its place.
  const shared = basename(metafile.outputs["build/app.js"].imports[0].path);
  for (const { path, text } of outputFiles) {
    const name = basename(path);
    if (name === "app.css" || /^chunk-.*\.js$/.test(name)) {
      const to = join(outdir, name === shared ? "app.js" : name);
      writeFileSync(to, text.replaceAll(shared, "app.js"));
    }
  }
}

/** Otherwise esbuild cuts the first load into a file for each set of chunks that share some code. */
function chunksImportMain() {
  return {
    name: "chunks-import-main",
    setup(builder) {
      builder.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
        kind === "dynamic-import" ? { path, namespace: "chunk", pluginData: resolveDir } : null,
      );
      builder.onLoad({ filter: /./, namespace: "chunk" }, ({ path, pluginData }) => ({
        contents: `import ${JSON.stringify(resolve(MAIN))}; export * from "${path}";`,
        resolveDir: pluginData,
      }));
    },
  };
}
