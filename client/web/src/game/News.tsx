import type { GameView } from "../gen/arboretum/v1/game_pb";
import { Chip, Sentence } from "../table/Card";
import { classes } from "../table/cards";
import { SeatMark } from "../table/SeatMark";
import { play } from "../words/play";
import { seatName, shortName } from "../words/table";
import { type Move, recentMoves } from "./playback";
import type { Description } from "./Story";

const STEPS = ["drew", "planted", "discarded"] as const;

/** A line for each turn since the viewer's, and whatever happened after them. It leads to the rest. */
export function News(props: {
  game: GameView;
  description: Description;
  /** The moves that have yet to be played out. */
  toCome: Move[];
  href: string;
}) {
  const { game } = props;
  const moves = recentMoves(game);
  const turns: Move[][] = [];
  for (const move of moves.filter(({ value }) => value.seat !== game.viewerSeat)) {
    const turn = turns.at(-1);
    if (turn?.[0]?.value.seat === move.value.seat) turn.push(move);
    else turns.push([move]);
  }
  const endsWithMove = moves.at(-1)?.revision === game.recentEvents.at(-1)?.revision;
  const shown = (move: Move) => move.revision < (props.toCome[0]?.revision ?? Infinity);

  function line(turn: Move[]) {
    const seat = turn[0]?.value.seat ?? 0;
    return (
      <span key={turn[0]?.revision} class="last-turn">
        <span class="who" role="img" aria-label={seatName(game, seat)}>
          <SeatMark seat={seat} />
          <b data-text={shortName(game, seat)} />
        </span>
        {STEPS.map((step) => {
          const made = turn.filter((move) => move.case === step);
          return (
            <span key={step} class={classes(!made.some(shown) && "to-come")}>
              {play.did[step]}
              {made.map(({ revision, value }) => (
                <Chip key={revision} card={value.card} />
              ))}
            </span>
          );
        })}
      </span>
    );
  }
  return (
    <a class="news" href={props.href}>
      {turns.map(line)}
      {!(turns.length && endsWithMove) && (
        <span class="latest">
          <Sentence text={props.description?.story.at(-1) ?? play.story} />
        </span>
      )}
    </a>
  );
}
