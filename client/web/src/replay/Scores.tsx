import { Ending } from "../gen/arboretum/v1/scores_pb";
import { scoredPlayers } from "../table/scored";
import { ScoreSheet } from "../table/ScoreSheet";
import { replay as words } from "../words/replay";
import { outcome } from "../words/scores";
import type { Reading } from "./useReplay";

/** The score sheet shows the final hands, so it waits for the last turn. */
export function Scores({ reading }: { reading: Reading }) {
  const { game } = reading.now;
  const players = scoredPlayers(game);
  if (!game.result) {
    return (
      <>
        <p>{words.scoredAtTheEnd}</p>
        {reading.replay.game?.result && (
          <button class="button" onClick={() => reading.toTurn(reading.lastTurn)}>
            {words.toTheEnd}
          </button>
        )}
      </>
    );
  }
  const [headline, how] = outcome(game, players);
  return (
    <>
      <h2>{headline}</h2>
      <p>{how}</p>
      {game.result.ending === Ending.SCORED && (
        <>
          <p class="small">{words.howScored}</p>
          <ScoreSheet players={players} />
        </>
      )}
    </>
  );
}
