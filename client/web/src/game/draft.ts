/** The plant and the discard that a player has chosen, and can change until they confirm. */

import type { Action } from "../gen/arboretum/v1/cards_pb";
import { type GameView, Step } from "../gen/arboretum/v1/game_pb";
import { cardName, cellName } from "../table/cards";
import { discard, plant } from "./moves";

export interface Draft {
  /** The card to plant. Until it has a `cell`, it is only picked up. */
  card?: string;
  cell?: string;
  discard?: string;
}

/** What the player is to do next. */
export type Phase = "wait" | "draw" | "pick" | "place" | "discard" | "confirm";

export function phaseOf(game: GameView, draft: Draft): Phase {
  if (!game.legalActions.length) return "wait";
  const step = game.turn?.step;
  if (step === Step.FIRST_DRAW || step === Step.SECOND_DRAW) return "draw";
  if (step === Step.PLANT && !draft.cell) return draft.card ? "place" : "pick";
  return draft.discard ? "confirm" : "discard";
}

/** The free cells in which the view allows that card. */
export function cellsFor(game: GameView, card?: string): string[] {
  return game.legalActions.flatMap(({ kind }) =>
    kind.case === "plant" && cardName(kind.value.card) === card ? [cellName(kind.value.cell)] : [],
  );
}

/** Without what the view doesn't allow, as after a move from another device. */
export function fitted(game: GameView, draft: Draft): Draft {
  const cells = cellsFor(game, draft.card);
  const card = cells.length ? draft.card : undefined;
  const hand = game.seats[game.viewerSeat - 1]?.hand.map(cardName) ?? [];
  const drawn = !["wait", "draw"].includes(phaseOf(game, {}));
  return {
    card,
    cell: cells.find((cell) => cell === draft.cell),
    discard: hand.find((held) => drawn && held === draft.discard && held !== card),
  };
}

export function pressCard(game: GameView, draft: Draft, card: string): Draft {
  if (["pick", "place"].includes(phaseOf(game, draft))) {
    return { ...draft, card: draft.card === card ? undefined : card };
  }
  return { ...draft, discard: card };
}

/** Takes back the last choice. */
export function undo(draft: Draft): Draft {
  if (draft.discard) return { ...draft, discard: undefined };
  return draft.cell ? { card: draft.card } : {};
}

export function actionsOf(draft: Draft): Action[] {
  return [
    ...(draft.card && draft.cell ? [plant(draft.card, draft.cell)] : []),
    ...(draft.discard ? [discard(draft.discard)] : []),
  ];
}

export function draftOf(actions: Action[]): Draft {
  const draft: Draft = {};
  for (const { kind } of actions) {
    if (kind.case === "discard") draft.discard = cardName(kind.value.card);
    if (kind.case !== "plant") continue;
    [draft.card, draft.cell] = [cardName(kind.value.card), cellName(kind.value.cell)];
  }
  return draft;
}
