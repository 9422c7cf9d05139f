import { useState } from "preact/hooks";

import type { Puzzle } from "../gen/arboretum/v1/puzzle_service_pb";
import { shareable } from "../api/server";
import { Copyable } from "../shell/SharedLink";
import { general } from "../words/general";
import { puzzles as words } from "../words/puzzles";
import { puzzlePath } from "./service";

/** What the task is, a hint, and the ways out. */
export function Help({ puzzle, onGiveUp }: { puzzle: Puzzle; onGiveUp: () => void }) {
  const [hinted, setHinted] = useState(false);
  return (
    <div class="form">
      <p>{words.howToWin}</p>
      <p>{words.byElimination}</p>
      <div role="status">
        {hinted && <p class="note">{puzzle.themes.map(words.hint).join(" ")}</p>}
      </div>
      <div class="buttons even">
        <button class="button" onClick={() => setHinted(true)}>
          {words.giveHint}
        </button>
        <button class="button" onClick={onGiveUp}>
          {words.giveUp}
        </button>
      </div>
      <PuzzleLink puzzle={puzzle} />
      <p class="links">
        <a href={puzzlePath(`${puzzle.number}/rules`)} data-replace={inSheet() || undefined}>
          {general.rules}
        </a>
        <a href={puzzlePath(`${puzzle.number}/next`)}>{words.skip}</a>
      </p>
    </div>
  );
}

function inSheet(): boolean {
  return location.pathname.endsWith("/help");
}

export function PuzzleLink({ puzzle }: { puzzle: Puzzle }) {
  if (!puzzle.url) return null;
  return (
    <div>
      <p class="small">{words.link}</p>
      <Copyable text={shareable(puzzle.url)} label={words.link} />
    </div>
  );
}
