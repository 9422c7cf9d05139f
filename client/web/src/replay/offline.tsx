/** The script of the file that `arboretum export --html` writes. The game is in the file. */

import "../shell/theme.css";
import "../shell/shell.css";
import "../table/table.css";
import "../table/scores.css";
import "./replay.css";

import { fromBinary } from "@bufbuild/protobuf";
import { base64Decode } from "@bufbuild/protobuf/wire";
import { render } from "preact";

import type { GameView } from "../gen/arboretum/v1/game_pb";
import { type Replay, ReplaySchema } from "../gen/arboretum/v1/replays_pb";
import { TreeDrawings } from "../table/TreeArt";
import { brand } from "../words/brand";
import { cancelled } from "../words/cancellation";
import { type Catalogue, speak } from "../words/language";
import { replay as words } from "../words/replay";
import { ReplayView } from "./ReplayView";
import { commentsIn, useReplay } from "./useReplay";

function Exported({ replay }: { replay: Replay }) {
  const reading = useReplay(replay, replay.reviews, commentsIn(replay));
  return (
    <>
      <TreeDrawings />
      {reading ? <ReplayView reading={reading} /> : replay.game && <Undealt game={replay.game} />}
    </>
  );
}

function Undealt({ game }: { game: GameView }) {
  return (
    <main class="state">
      <h1>{words.title(game)}</h1>
      <p>{game.result ? cancelled.how(game) : words.notDealt}</p>
    </main>
  );
}

async function start(): Promise<void> {
  const packed = base64Decode(document.getElementById("data")?.textContent ?? "");
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const replay = fromBinary(ReplaySchema, new Uint8Array(await new Response(bytes).arrayBuffer()));
  const root = document.getElementById("app");
  const catalogue = document.getElementById("words")?.textContent ?? "[]";
  speak(document.documentElement.lang, JSON.parse(catalogue) as Catalogue);
  if (!root || !replay.game) return;
  document.title = `${brand}: ${words.title(replay.game)}`;
  root.replaceChildren();
  render(<Exported replay={replay} />, root);
}

void start();
