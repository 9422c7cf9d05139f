/** Everything that a player does in a turn, whether by tap, drag or key. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { ask, games } from "../api/client";
import { type GameView, Step } from "../gen/arboretum/v1/game_pb";
import type { Placement } from "../gen/arboretum/v1/game_service_pb";
import { DOUBLE_TAP_MS } from "../shell/actions";
import { useLoading } from "../shell/loading";
import { recall, remember } from "../shell/storage";
import { cardName, cellName } from "../table/cards";
import { actionsOf, type Draft, fitted, type Phase, phaseOf, pressCard, undo } from "./draft";
import { drag } from "./dragging";
import type { LiveGame } from "./live";
import { draw, lastTakeback, sources, withActions } from "./moves";

export type Turn = ReturnType<typeof useTurn>;

export function useTurn(live: LiveGame, game: GameView) {
  const [draft, setDraft] = useDraft(live, game);
  const phase: Phase = live.busy ? "wait" : phaseOf(game, draft);
  const placements = usePlacements(live, game);
  const ofCard = placements.filter((each) => cardName(each.tree?.card) === draft.card);
  const placement = ofCard.find((each) => cellName(each.tree?.cell) === draft.cell);

  const shown = withActions(game, live.unanswered.length ? live.unanswered : actionsOf(draft));
  const own = shown.seats[shown.viewerSeat - 1];
  if (own && placement && shown !== game) {
    const bettered = placement.paths.map((path) => path.species);
    const others = own.bestPaths.filter((path) => !bettered.includes(path.species));
    own.bestPaths = [...others, ...placement.paths].sort((a, b) => a.species - b.species);
  }

  // Shortly after a tap, the same tap again would mean something else.
  const lastTap = useRef({ on: "", time: 0 });
  function isDoubleTap(on: string): boolean {
    const [last, time] = [lastTap.current, performance.now()];
    const again = last.on === on && time - last.time < DOUBLE_TAP_MS;
    if (!again) lastTap.current = { on, time };
    return again;
  }

  function drawFrom(source: number) {
    const allowed = phase === "draw" && sources(game).includes(source);
    if (allowed && !isDoubleTap(`source ${source}`)) live.play([draw(source)]);
  }

  // Its button comes where Confirm or Next game was, so a double tap on those mustn't reach it.
  const mayDrawTwo = phase === "draw" && game.turn?.step === Step.FIRST_DRAW && game.deckSize > 1;
  const offeredAt = useMemo(() => performance.now(), [mayDrawTwo, game.turn?.number]);
  function drawTwo() {
    if (performance.now() - offeredAt >= DOUBLE_TAP_MS) live.play([draw(0), draw(0)]);
  }

  function dropCard(card: string, target: string) {
    const without = draft.card === card ? { discard: draft.discard } : draft;
    if (target === "pile") setDraft({ ...without, discard: card });
    else if (target === "hand") setDraft(draft.discard === card ? undo(draft) : without);
    else setDraft({ ...draft, card, cell: target });
  }

  return {
    phase,
    draft,
    /** The game with the draft, or the move on its way, in place. */
    shown,
    placement,
    /** Of the picked card. */
    gains: new Map(ofCard.map((each) => [cellName(each.tree?.cell), each.gain])),
    drawFrom,
    /** From the deck, in one move. Unset when that can't be done. */
    drawTwo: mayDrawTwo ? drawTwo : undefined,
    pressCard: (card: string) => {
      if (!isDoubleTap("hand" + (draft.cell ? "" : card))) setDraft(pressCard(game, draft, card));
    },
    pressCell: (cell: string) => {
      if (!isDoubleTap(cell)) setDraft({ ...draft, cell: cell === draft.cell ? undefined : cell });
    },
    undo: () => {
      if (!live.busy) setDraft(undo(draft));
    },
    confirm: () => {
      if (phase === "confirm") live.play(actionsOf(draft));
    },
    grabSource: (event: PointerEvent, source: number) => {
      if (phase === "draw")
        drag(event, { drop: (target) => target === "hand" && drawFrom(source) });
    },
    grabCard: (event: PointerEvent, card: string) => {
      const lift = () => draft.cell ?? setDraft({ ...draft, card });
      drag(event, { lift, drop: (target) => dropCard(card, target) });
    },
  };
}

type SavedDraft = Draft & { turn?: number; takeback?: number };

/** It belongs to one turn, and outlasts a reload but not a takeback. */
function useDraft(live: LiveGame, game: GameView): [Draft, (draft: Draft) => void] {
  const key = live.key("draft");
  const [saved, setSaved] = useState(() => recall(key) as SavedDraft | undefined);
  const takeback = lastTakeback(game);
  function save(draft: Draft) {
    const next = { ...draft, turn: game.turn?.number, takeback };
    remember(key, next);
    setSaved(next);
  }
  const suggested = live.suggested.value;
  useLayoutEffect(() => {
    if (suggested) save(suggested);
    live.suggested.value = undefined;
  }, [suggested]);
  const current = saved && saved.turn === game.turn?.number && saved.takeback === takeback;
  return [current ? fitted(game, saved) : {}, save];
}

function usePlacements(live: LiveGame, game: GameView): Placement[] {
  const planting = game.legalActions.length > 0 && game.turn?.step === Step.PLANT;
  const request = { gameId: game.id, seat: game.viewerSeat };
  const { data } = useLoading(
    async (stop) => planting && ask(games.listPlacements, request, { stop, token: live.token }),
    [planting && game.tag],
  );
  return data && data.revision === game.revision ? data.placements : [];
}
