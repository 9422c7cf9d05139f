import { ask, games, replays } from "../api/client";
import { chunks } from "../chunks";
import type { GameView } from "../gen/arboretum/v1/game_pb";
import { Ending } from "../gen/arboretum/v1/scores_pb";
import { ActionButton } from "../shell/actions";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { PlayerName } from "../shell/PlayerName";
import { navigate } from "../shell/router";
import { Screen } from "../shell/Screen";
import { Arboretum } from "../table/Arboretum";
import { scoredPlayers } from "../table/scored";
import { Ranking, ScoreSheet } from "../table/ScoreSheet";
import { ScoreTable } from "../table/ScoreTable";
import { SeatMark } from "../table/SeatMark";
import { general } from "../words/general";
import { chat, play } from "../words/play";
import { outcome, scores } from "../words/scores";
import { seatName, table } from "../words/table";
import { unread } from "./Chat";
import { isMine, joinKeptSeats, receipts } from "./joining";
import type { LiveGame } from "./live";
import { NextGame } from "./NextGame";
import { mayAskForRematch } from "./rematch";
import { hasOtherPeople, mySeats } from "./seats";
import { checkShuffle } from "./shuffle";
import { ShuffleFinding } from "./ShuffleFinding";
import { type Description, Invitations } from "./Story";
import { Tags } from "./Terms";

/** A game that has ended. */
export function Result(props: { live: LiveGame; game: GameView; description: Description }) {
  const { live, game } = props;
  const mine = mySeats(game);
  const players = scoredPlayers(game, mine.length === 1 ? mine[0]?.seat : undefined);
  const ending = game.result?.ending;
  const [headline, how] = outcome(game, players);
  const cancelled = ending === Ending.CANCELLED;
  const dealt = !cancelled || game.seats.some((seat) => seat.handSize);
  // A bot that has said why it declines would decline a rematch too.
  const refused = !!game.result?.cancellation?.reason && isMine(game);

  async function rematch() {
    const next = (await ask(games.rematch, { gameId: game.id })).game;
    if (!next) return;
    await joinKeptSeats(next);
    navigate(`/game/${next.id}`);
  }

  return (
    <Screen wide title={headline}>
      <div class="result-top">
        <p class="lead">{how}</p>
        <Invitations {...props} />
        {ending === Ending.SCORED && <ScoreTable players={players} />}
        <div class="beside">
          <Tags setup={game.setup} />
          <div class="buttons">
            {refused && (
              <a class="button primary" href="/new">
                {general.places.new}
              </a>
            )}
            {!refused && mine.some((seat) => mayAskForRematch(game, seat.seat)) && (
              <ActionButton look="primary" action={rematch}>
                {play.rematch}
              </ActionButton>
            )}
            <NextGame game={game} />
            {dealt && (
              <>
                <a class="button" href={`/game/${game.id}/replay`}>
                  {general.replay}
                </a>
                {mine.length > 0 && !cancelled && (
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
          {game.setup?.rated &&
            !cancelled &&
            chunks.ratingChanges((chunk) => <chunk.RatingChanges gameId={game.id} />)}
        </div>
      </div>
      {cancelled ? (
        dealt && <Unranked game={game} />
      ) : (
        <Ranking players={players} nameOf={(seat) => nameOf(game, seat)} />
      )}
      {ending === Ending.SCORED && (
        <>
          <h2>{scores.bySpecies}</h2>
          <p>{scores.rule}</p>
          <ScoreSheet players={players} />
        </>
      )}
      {dealt && <ShuffleCheck game={game} />}
    </Screen>
  );
}

function nameOf(game: GameView, seat: number) {
  const [player, name] = [game.seats[seat - 1]?.player, seatName(game, seat)];
  return name === player?.name ? <PlayerName player={player} /> : name;
}

/** The arboretums of a game that was played, and has no result. */
function Unranked({ game }: { game: GameView }) {
  return (
    <ul class="ranking">
      {game.seats.map(({ seat, arboretum }) => (
        <li key={seat}>
          <h2>
            <SeatMark seat={seat} />
            <span class="name">{nameOf(game, seat)}</span>
          </h2>
          <Arboretum label={table.arboretumOf(seatName(game, seat))} trees={arboretum} />
        </li>
      ))}
    </ul>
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
