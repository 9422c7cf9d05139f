import { ask, games, replays } from "../api/client";
import type { GameView } from "../gen/arboretum/v1/game_pb";
import { Ending } from "../gen/arboretum/v1/scores_pb";
import { ActionButton } from "../shell/actions";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { navigate } from "../shell/router";
import { Screen } from "../shell/Screen";
import { scoredPlayers } from "../table/scored";
import { Ranking, ScoreSheet } from "../table/ScoreSheet";
import { general } from "../words/general";
import { chat, play } from "../words/play";
import { scores, shuffleFindings } from "../words/scores";
import { unread } from "./Chat";
import { joinKeptSeats, receipts } from "./joining";
import type { LiveGame } from "./live";
import { NextGame } from "./NextGame";
import { hasOtherPeople, mySeats } from "./seats";
import { checkShuffle, type Finding } from "./shuffle";

/** A game that has ended. */
export function Result({ live, game }: { live: LiveGame; game: GameView }) {
  const mine = mySeats(game);
  const players = scoredPlayers(game, mine.length === 1 ? mine[0]?.seat : undefined);
  const ending = game.result?.ending;

  async function rematch() {
    const next = (await ask(games.rematch, { gameId: game.id })).game;
    if (!next) return;
    await joinKeptSeats(next);
    navigate(`/game/${next.id}`);
  }

  return (
    <Screen wide title={scores.headline(players, ending)}>
      <p class="lead">{scores.how(players, game.result)}</p>
      <div class="buttons">
        {mine.length > 0 && (
          <ActionButton look="primary" action={rematch}>
            {play.rematch}
          </ActionButton>
        )}
        <NextGame game={game} />
        {ending !== Ending.CANCELLED && (
          <>
            <a class="button" href={`/game/${game.id}/replay`}>
              {general.replay}
            </a>
            {mine.length > 0 && (
              <a class="button" href={`/game/${game.id}/replay/review`}>
                {play.review}
              </a>
            )}
          </>
        )}
        {hasOtherPeople(game) && (
          <a class="button" href={`/game/${game.id}/chat`}>
            {chat.open(unread(live))}
          </a>
        )}
        <a class="button" href={`/game/${game.id}/menu`}>
          {play.moreActions}
        </a>
      </div>
      <Ranking players={players} />
      {ending === Ending.SCORED && (
        <>
          <h2>{scores.bySpecies}</h2>
          <p>{scores.rule}</p>
          <ScoreSheet players={players} />
        </>
      )}
      {ending !== Ending.CANCELLED && <ShuffleCheck game={game} />}
    </Screen>
  );
}

function ShuffleCheck({ game }: { game: GameView }) {
  const finding = useLoading(async (stop) => {
    const { record } = await ask(replays.exportGame, { gameId: game.id }, { stop });
    return record && checkShuffle(record, game.species, receipts(game.id));
  });
  return (
    <section>
      <h2>{scores.shuffle}</h2>
      <Loaded from={finding}>{(found) => <ShuffleFinding found={found} />}</Loaded>
    </section>
  );
}

export function ShuffleFinding({ found }: { found: Finding }) {
  const sound = ["fair", "consistent", "chosen"].includes(found);
  return <p class={sound ? "note" : "error"}>{shuffleFindings[found]}</p>;
}
