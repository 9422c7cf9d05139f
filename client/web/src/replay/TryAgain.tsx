/** One decision of a review, to be made again. Nothing is played: the coach only compares. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { ask, COACH_MS, reviews } from "../api/client";
import { actionsOf, type Draft, phaseOf, pressCard, undo } from "../game/draft";
import { draw, sources, withActions } from "../game/moves";
import { OwnArboretum } from "../game/OwnArboretum";
import type { Action } from "../gen/arboretum/v1/cards_pb";
import type { GameView } from "../gen/arboretum/v1/game_pb";
import { type Mistake, MoveVerdict } from "../gen/arboretum/v1/review_service_pb";
import { Icon } from "../shell/Icon";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { Arboretum } from "../table/Arboretum";
import { Sentence } from "../table/Card";
import { Hand } from "../table/Hand";
import { Piles } from "../table/Piles";
import { Seat, SeatTabs } from "../table/Seat";
import { dotted } from "../words/general";
import { play, prompt } from "../words/play";
import { attempt as words, moveInWords } from "../words/review";
import { cardInFull, seatName, table } from "../words/table";
import { Reasons } from "./Advice";

interface Props {
  mistake: Mistake;
  onSolution: () => void;
  /** Is shown under a move that is as good as the best. */
  whenFound?: ComponentChildren;
}

export function TryAgain(props: Props) {
  const decision = decisionOf(props.mistake);
  const position = useLoading((stop) => ask(reviews.getDecision, decision, { stop }));
  const [tried, setTried] = useState<Action[]>();
  if (tried) return <Verdict {...props} tried={tried} onAgain={() => setTried(undefined)} />;
  return (
    <>
      <p class="small">
        <Sentence text={words.task(moveInWords(props.mistake.played, props.mistake.game))} />
      </p>
      <Loaded from={position}>
        {({ game }) =>
          game && (
            <>
              <Attempt game={game} onMove={setTried} />
              {!sources(game).length && <small>{pilesInWords(game)}</small>}
            </>
          )
        }
      </Loaded>
    </>
  );
}

function Attempt({ game, onMove }: { game: GameView; onMove: (actions: Action[]) => void }) {
  const [draft, setDraft] = useState<Draft>({});
  const [inFront, visit] = useState(game.viewerSeat);
  const [phase, shown] = [phaseOf(game, draft), withActions(game, actionsOf(draft))];
  const [seat, own] = [shown.seats[inFront - 1], shown.seats[game.viewerSeat - 1]];
  if (!seat || !own) return null;
  const pressCell = (cell: string) =>
    setDraft({ ...draft, cell: cell === draft.cell ? undefined : cell });
  function pick(card: string) {
    visit(game.viewerSeat);
    setDraft(pressCard(game, draft, card));
  }
  return (
    <div class="attempt narrow">
      <SeatTabs game={game} shown={inFront} onShow={visit} />
      <Seat game={shown} seat={seat}>
        {seat === own ? (
          <OwnArboretum game={game} turn={{ phase, draft, shown, gains: new Map(), pressCell }} />
        ) : (
          <Arboretum label={table.arboretumOf(seatName(game, seat.seat))} trees={seat.arboretum} />
        )}
      </Seat>
      <div class="prompt mine">
        <p>
          <strong role="status">
            {phase === "confirm" ? words.ready : prompt(game, phase, draft.card)}
          </strong>
        </p>
        {draft.card && (
          <button class="icon-button" aria-label={play.undo} onClick={() => setDraft(undo(draft))}>
            <Icon name="undo" />
          </button>
        )}
        {phase === "confirm" && (
          <button class="button primary" onClick={() => onMove(actionsOf(draft))}>
            {words.compare}
          </button>
        )}
      </div>
      {phase === "draw" && (
        <Piles game={shown} open={sources(game)} onPick={(source) => onMove([draw(source)])} />
      )}
      <Hand
        cards={own.hand}
        size={own.handSize}
        picked={draft.card}
        onPick={phase === "draw" ? undefined : pick}
      />
    </div>
  );
}

/** Before a plant, a phone has no room for the piles themselves. */
function pilesInWords(game: GameView): string {
  const piles = game.seats.map(({ seat, pile }) => {
    const [top, own] = [pile.at(-1), seat === game.viewerSeat];
    return table.pileOf(
      own ? undefined : seatName(game, seat),
      top && cardInFull(top),
      pile.length,
    );
  });
  return dotted([table.deckOf(game.deckSize), ...piles]);
}

function Verdict(props: Props & { tried: Action[]; onAgain: () => void }) {
  const request = { ...decisionOf(props.mistake), actions: props.tried };
  const judged = useLoading((stop) =>
    ask(reviews.judgeMove, request, { stop, timeoutMs: COACH_MS }),
  );
  const { verdict = MoveVerdict.UNSPECIFIED, text = "", reasons = [] } = judged.data ?? {};
  // The reasons against a poor move would give the better one away.
  const good = verdict === MoveVerdict.BEST || verdict === MoveVerdict.BETTER;
  return (
    <>
      <p>
        <Sentence text={words.yours(moveInWords(props.tried, props.mistake.game))} />
      </p>
      <div class={good ? "note" : "warning"} role="status">
        {judged.data && <h3>{words.verdict(verdict)}</h3>}
        <p>{judged.error ?? (text || words.judging)}</p>
        {good && <p class="small">{words.compared}</p>}
        {good && <Reasons reasons={reasons} />}
      </div>
      {verdict === MoveVerdict.BEST && props.whenFound}
      <div class="buttons even">
        <button class="button" ref={focusOnce} onClick={props.onAgain}>
          {words.another}
        </button>
        <button class="button" onClick={props.onSolution}>
          {words.solution}
        </button>
      </div>
    </>
  );
}

/** The button that was pressed has gone, and the focus would go with it. */
function focusOnce(button: HTMLElement | null): void {
  button?.focus();
}

function decisionOf({ game, revision }: Mistake) {
  return { gameId: game?.id, seat: game?.viewerSeat, revision };
}
