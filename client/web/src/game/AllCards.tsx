import type { GameView } from "../gen/arboretum/v1/game_pb";
import { Chips } from "../table/Card";
import { cardName, letterOf } from "../table/cards";
import { pathTotal } from "../table/Seat";
import { SeatMark } from "../table/SeatMark";
import { TreeArt } from "../table/TreeArt";
import { play } from "../words/play";
import { seatName, speciesName, table } from "../words/table";

/** All that the viewer can know: their sums, and each seat's known cards, pile and best paths. */
export function AllCards({ game }: { game: GameView }) {
  const others = game.seats.filter(({ seat }) => seat !== game.viewerSeat);
  const own = game.seats[game.viewerSeat - 1];
  return (
    <div class="all-cards-sheet">
      {own && (
        <section>
          <h3>{table.sums}</h3>
          <p class="small">{play.sumsHelp}</p>
          <dl>
            {game.rights.map(({ species, handSum, prospect }) => (
              <div key={species}>
                <dt>
                  <TreeArt letter={letterOf(species)} />
                  {speciesName(species)}
                </dt>
                <dd>
                  <b>{handSum}</b>
                  <Chips cards={own.hand.filter((card) => card.species === species)} />
                  <small>{table.prospect(prospect)}</small>
                </dd>
              </div>
            ))}
          </dl>
        </section>
      )}
      <p class="small">{table.totalMeans}</p>
      {[...(own ? [own] : []), ...others].map((seat) => (
        <section key={seat.seat}>
          <h3>
            <SeatMark seat={seat.seat} /> {seat === own ? table.you : seatName(game, seat.seat)}{" "}
            <small>{table.inPaths(pathTotal(seat))}</small>
          </h3>
          <dl>
            {seat !== own && (
              <div>
                <dt>{table.knownToHold}</dt>
                <dd>
                  <Chips cards={seat.hand} />
                  <small>{play.unknown(seat.handSize - seat.hand.length)}</small>
                </dd>
              </div>
            )}
            <div>
              <dt>{play.pileTopFirst}</dt>
              <dd>
                {seat.pile.length ? (
                  <Chips cards={[...seat.pile].reverse()} />
                ) : (
                  <small>{play.empty}</small>
                )}
              </dd>
            </div>
            {seat.bestPaths.map((path) => (
              <div key={cardName(path.cards[0])}>
                <dt>{play.pathOf(speciesName(path.species))}</dt>
                <dd>
                  <b>{path.points}</b>
                  <Chips cards={path.cards} />
                </dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </div>
  );
}
