import { ask } from "../api/client";
import type { Action } from "../gen/arboretum/v1/cards_pb";
import type { Puzzle } from "../gen/arboretum/v1/puzzle_service_pb";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { Screen } from "../shell/Screen";
import { Sentence } from "../table/Card";
import { scoredPlayers } from "../table/scored";
import { Ranking, ScoreSheet } from "../table/ScoreSheet";
import { dotted } from "../words/general";
import { puzzles as words } from "../words/puzzles";
import { scores } from "../words/scores";
import { PuzzleLink } from "./Help";
import { puzzlePath, service } from "./service";

/** What a move, or the solution, leads to. */
export function Answer(props: {
  puzzle: Puzzle;
  tried: Action[] | "give up";
  onAgain: () => void;
  onGiveUp: () => void;
}) {
  const { puzzle, tried } = props;
  const giveUp = tried === "give up";
  const request = { number: puzzle.number, ...(giveUp ? { giveUp } : { actions: tried }) };
  const answer = useLoading((stop) => ask(service.tryPuzzle, request, { stop }));
  const verdict = giveUp ? words.solution : answer.data?.solved ? words.solved : words.missed;
  return (
    <Screen title={answer.data ? verdict : words.title(puzzle)} wide>
      <Loaded from={answer}>
        {({ solved, explanation, actions, game, progress }) => {
          if (!game) return null;
          const [players, over] = [scoredPlayers(game, game.viewerSeat), solved || giveUp];
          return (
            <>
              <p class="small">
                {dotted([words.title(puzzle), ...(over ? puzzle.themes.map(words.theme) : [])])}
              </p>
              <div class={over ? "note" : "warning"}>
                <p>
                  <b>
                    <Sentence text={words.move(actions, game)} />
                  </b>
                </p>
                <p>
                  <Sentence text={explanation} />
                </p>
              </div>
              {over ? (
                <div class="buttons even">
                  <a class="button primary" href={puzzlePath(`${puzzle.number}/next`)}>
                    {words.next}
                  </a>
                  <a class="button" href="/puzzles">
                    {words.all}
                  </a>
                </div>
              ) : (
                <div class="buttons even">
                  <button class="button primary" onClick={props.onAgain}>
                    {words.again}
                  </button>
                  <button class="button" onClick={props.onGiveUp}>
                    {words.giveUp}
                  </button>
                </div>
              )}
              {over && <p class="small">{words.progress(progress)}</p>}
              <Ranking players={players} />
              <h2>{scores.bySpecies}</h2>
              <p class="small">{scores.rule}</p>
              <ScoreSheet players={players} />
              {over && <PuzzleLink puzzle={puzzle} />}
            </>
          );
        }}
      </Loaded>
    </Screen>
  );
}
