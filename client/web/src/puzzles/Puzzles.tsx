/** The way to the puzzles, and a guide to strategy that leads to those of each theme. */

import { ask } from "../api/client";
import { account } from "../login/session";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { Screen } from "../shell/Screen";
import { Arboretum } from "../table/Arboretum";
import { Sentence } from "../table/Card";
import { dotted, general } from "../words/general";
import { mistakes } from "../words/insights";
import { guide, puzzles as words } from "../words/puzzles";
import { table } from "../words/table";
import { puzzlePath, service, THEMES } from "./service";

export function Puzzles() {
  const today = useLoading((stop) => ask(service.getPuzzle, {}, { stop }), [account.value?.id]);
  return (
    <Screen title={general.places.puzzles}>
      <p class="lead">{words.pitch}</p>
      <Loaded from={today}>
        {({ puzzle, progress }) =>
          puzzle && (
            <section class="panel">
              <h2>{words.daily}</h2>
              <p class="small">
                {dotted([
                  words.numbered(puzzle.number),
                  words.grade(puzzle.grade),
                  puzzle.solved && words.alreadySolved,
                ])}
              </p>
              <div class="buttons even">
                <a
                  class={`button ${puzzle.solved ? "" : "primary"}`}
                  href={puzzlePath(puzzle.number)}
                >
                  {words.solveDaily}
                </a>
                <a class={`button ${puzzle.solved ? "primary" : ""}`} href={puzzlePath("0/next")}>
                  {progress?.solved ? words.next : words.beginEasy}
                </a>
              </div>
              <div class="lawn">
                <Arboretum
                  label={table.ownArboretum}
                  trees={puzzle.game?.seats[0]?.arboretum ?? []}
                />
              </div>
              <p class="small">{words.progress(progress)}</p>
            </section>
          )
        }
      </Loaded>
      {account.value && (
        <a class="button" href="/mistakes">
          {mistakes.title}
        </a>
      )}
      <h2>{guide.title}</h2>
      <p>{guide.dilemma}</p>
      {Object.entries(THEMES).map(([name, theme]) => (
        <section key={name} class="panel">
          <h3>{words.theme(theme)}</h3>
          <p>
            <Sentence text={guide.advice(theme)} />
          </p>
          <a class="button" href={puzzlePath("0/next", name)}>
            {guide.practise(theme)}
          </a>
        </section>
      ))}
      <p class="links">
        <a href="/rules">{general.rules}</a>
      </p>
    </Screen>
  );
}
