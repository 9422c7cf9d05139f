/** The script of the file that `arboretum export --html` writes. The game is in the file. */

import "../shell/theme.css";
import "../shell/shell.css";
import "../table/table.css";
import "../table/scores.css";
import "./replay.css";

import { fromBinary } from "@bufbuild/protobuf";
import { base64Decode } from "@bufbuild/protobuf/wire";
import { render } from "preact";

import { type Replay, ReplaySchema } from "../gen/arboretum/v1/replays_pb";
import { TreeDrawings } from "../table/TreeArt";
import { ReplayView } from "./ReplayView";
import { useReplay } from "./useReplay";

function Exported({ replay }: { replay: Replay }) {
  const reading = useReplay(replay, replay.reviews);
  return (
    <>
      <TreeDrawings />
      {reading && <ReplayView reading={reading} />}
    </>
  );
}

async function start(): Promise<void> {
  const packed = base64Decode(document.getElementById("data")?.textContent ?? "");
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const replay = fromBinary(ReplaySchema, new Uint8Array(await new Response(bytes).arrayBuffer()));
  const root = document.getElementById("app");
  // Of a game that was never dealt, the markup already says all that there is to say.
  if (!root || !replay.steps.length) return;
  root.replaceChildren();
  render(<Exported replay={replay} />, root);
}

void start();
