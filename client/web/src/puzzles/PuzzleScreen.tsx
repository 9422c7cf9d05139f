import { useEffect, useState } from "preact/hooks";

import { ask } from "../api/client";
import { AllCards } from "../game/AllCards";
import { draw } from "../game/moves";
import { Rules } from "../game/Rules";
import type { Action } from "../gen/arboretum/v1/cards_pb";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { backTo, navigate, route } from "../shell/router";
import { Screen } from "../shell/Screen";
import { Sheet } from "../shell/Sheet";
import { general } from "../words/general";
import { play } from "../words/play";
import { puzzles as words } from "../words/puzzles";
import { Answer } from "./Answer";
import { Help } from "./Help";
import { PuzzleTable } from "./PuzzleTable";
import { chosenTheme, puzzlePath, service } from "./service";

/** Number 0 is today's. `part` is a sheet, or "next". */
export function PuzzleAt({ number, part }: { number: number; part: string }) {
  const next = part === "next";
  if (next || !number) return <FindPuzzle key={route.value.path} number={number} next={next} />;
  return <PuzzleScreen key={number} number={number} sheet={part} />;
}

/** Today's puzzle, or the next after one. Its own address then takes the place of this one. */
function FindPuzzle({ number, next }: { number: number; next: boolean }) {
  const request = { number, next, theme: next ? chosenTheme()?.[1] : undefined };
  const found = useLoading((stop) => ask(service.getPuzzle, request, { stop }));
  const puzzle = found.data?.puzzle;
  useEffect(() => puzzle && navigate(puzzlePath(puzzle.number), { replace: true }), [puzzle]);
  return (
    <Screen title={general.places.puzzles}>
      <Loaded from={found}>{() => null}</Loaded>
    </Screen>
  );
}

function PuzzleScreen({ number, sheet }: { number: number; sheet: string }) {
  const [afterPile, setPile] = useState(0);
  const [tried, setTried] = useState<Action[] | "give up">();
  const loading = useLoading(
    (stop) => ask(service.getPuzzle, { number, afterPile }, { stop }),
    [afterPile],
  );
  const puzzle = loading.data?.puzzle;
  if (!puzzle?.game) {
    return (
      <Screen title={words.numbered(number)}>
        <Loaded from={loading}>{() => null}</Loaded>
      </Screen>
    );
  }
  const close = () => backTo(`/puzzle/${number}`, route.value.search);
  const giveUp = () => setTried("give up");
  function again() {
    setPile(0);
    setTried(undefined);
  }
  if (tried) {
    const key = String(tried === "give up");
    return <Answer key={key} puzzle={puzzle} tried={tried} onAgain={again} onGiveUp={giveUp} />;
  }
  return (
    <>
      <PuzzleTable
        puzzle={puzzle}
        game={puzzle.game}
        onDraw={setPile}
        drawn={afterPile > 0}
        onMove={(actions) => setTried(afterPile ? [draw(afterPile), ...actions] : actions)}
        aside={<Help puzzle={puzzle} onGiveUp={giveUp} />}
      />
      {sheet === "cards" && (
        <Sheet title={play.cards} onClose={close}>
          <AllCards game={puzzle.game} />
        </Sheet>
      )}
      {sheet === "rules" && (
        <Sheet title={general.rules} onClose={close}>
          <Rules Heading="h3" />
        </Sheet>
      )}
      {sheet === "help" && (
        <Sheet title={words.title(puzzle)} onClose={close}>
          <Help
            puzzle={puzzle}
            onGiveUp={() => {
              close();
              giveUp();
            }}
          />
        </Sheet>
      )}
    </>
  );
}
