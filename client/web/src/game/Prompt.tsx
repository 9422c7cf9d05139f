import { timestampMs } from "@bufbuild/protobuf/wkt";
import type { ComponentChildren } from "preact";

import { now } from "../api/server";
import type { Deadline, GameView } from "../gen/arboretum/v1/game_pb";
import { Icon } from "../shell/Icon";
import { Chip } from "../table/Card";
import { classes } from "../table/cards";
import { dotted } from "../words/general";
import { play, prompt } from "../words/play";
import { timeLeft } from "../words/time";
import type { LiveGame } from "./live";
import type { Turn } from "./useTurn";

/** The one line that always says what to do. Its children are offered while there is nothing to. */
export function Prompt(props: {
  live: LiveGame;
  game: GameView;
  turn: Turn;
  children?: ComponentChildren;
}) {
  const { live, game, turn } = props;
  const { draft, phase } = turn;
  const sent = live.unanswered[0]?.kind.case;
  return (
    <div class={classes("prompt", (phase !== "wait" || live.busy) && "mine")} data-phase={phase}>
      <p>
        <strong role="status">{sent ? play.sending(sent) : prompt(game, phase, draft.card)}</strong>
        {endsVacation(game) && <small class="urgent">{play.endsVacation}</small>}
        <small>
          {dotted([
            play.turn(game.turn?.number ?? 0, !game.deckSize),
            ...play.stakes(game.setup),
            turn.placement && play.adds(turn.placement.gain),
          ])}
          {game.deadline && " · "}
          <TimeLeft deadline={game.deadline} />
        </small>
      </p>
      {phase !== "wait" && (draft.card ?? draft.discard) && (
        <button class="icon-button" aria-label={play.undo} title={play.undo} onClick={turn.undo}>
          <Icon name="undo" />
        </button>
      )}
      {turn.drawTwo && (
        <button
          class="button primary draw-two"
          aria-label={play.drawTwoInFull}
          title={play.drawTwoInFull}
          onClick={turn.drawTwo}
        >
          <Chip />
          <Chip />
          {play.drawTwo}
        </button>
      )}
      {phase === "confirm" && (
        <button class="button primary confirm" onClick={turn.confirm}>
          {play.confirm}
        </button>
      )}
      {phase === "wait" && !live.busy && props.children}
    </div>
  );
}

function endsVacation(game: GameView): boolean {
  const me = game.seats[game.viewerSeat - 1]?.player;
  if (!game.legalActions.length || !me?.awayUntil) return false;
  const others = game.seats.some(
    ({ player }) => player?.accountId && player.accountId !== me.accountId,
  );
  return others && timestampMs(me.awayUntil) > now.value;
}

export function TimeLeft({ deadline }: { deadline?: Partial<Pick<Deadline, "time" | "overdue">> }) {
  if (!deadline?.time) return null;
  const left = deadline.overdue ? 0 : timestampMs(deadline.time) - now.value;
  return <span class={classes(left < 60_000 && "urgent")}>{timeLeft(left)}</span>;
}
