/** Screens that few visits need. Their code is a chunk, which is fetched when it is first shown. */

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

import { meetServer } from "../api/server";
import { general } from "../words/general";
import { fetchChunksWords } from "./catalogues";
import { Failure, Waiting } from "./Loaded";
import { Screen } from "./Screen";

const BETWEEN_RELOADS_MS = 30_000;

/**
 * Gives a function that shows something of the module. `load` must be a plain `import()`.
 * `title` is that of the screen meanwhile. A part of a screen has none. A `quiet` part
 * is one that the screen can do without, and shows nothing until it is there.
 */
export function onDemand<Module>(
  load: () => Promise<Module>,
  title?: () => string,
  { quiet = false } = {},
) {
  let module: Module | undefined;
  function Chunk({ show }: { show: (module: Module) => ComponentChildren }) {
    const [outcome, setOutcome] = useState<"loaded" | "failed">();
    useEffect(() => {
      Promise.all([load(), fetchChunksWords()]).then(
        ([loaded]) => {
          module = loaded;
          setOutcome("loaded");
        },
        () => setOutcome("failed"),
      );
    }, []);
    if (module) return <>{show(module)}</>;
    if (quiet) return null;
    const state = outcome === "failed" ? <Missing /> : <Waiting />;
    return title ? <Screen title={title()}>{state}</Screen> : state;
  }
  return (show: (module: Module) => ComponentChildren) => <Chunk show={show} />;
}

/** Only a reload helps: a browser remembers a failed import, and an upgrade renames the chunks. */
function Missing() {
  useEffect(() => {
    const shown = new AbortController();
    meetServer(shown.signal).then(reloadUnlessJustDone, () => undefined);
    return () => shown.abort();
  }, []);
  return <Failure message={general.missingChunk} retry={() => location.reload()} />;
}

function reloadUnlessJustDone(): void {
  const state = history.state as { reloaded?: number } | null;
  if (Date.now() - (state?.reloaded ?? 0) < BETWEEN_RELOADS_MS) return;
  history.replaceState({ ...state, reloaded: Date.now() }, "");
  location.reload();
}
