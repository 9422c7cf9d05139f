import type { Action } from "../gen/arboretum/v1/cards_pb";
import type { GameView } from "../gen/arboretum/v1/game_pb";
import { DecisionKind, type Mistake, MoveVerdict } from "../gen/arboretum/v1/review_service_pb";
import { cardName, cellName } from "../table/cards";
import { seatName } from "./table";

const DECISIONS: Partial<Record<DecisionKind, string>> = {
  [DecisionKind.FIRST_DRAW]: "first draw",
  [DecisionKind.SECOND_DRAW]: "second draw",
  [DecisionKind.PLANT_AND_DISCARD]: "plant and discard",
};
const VERDICTS: Partial<Record<MoveVerdict, string>> = {
  [MoveVerdict.BEST]: "You found it!",
  [MoveVerdict.BETTER]: "Better, but there is more",
  [MoveVerdict.SAME]: "No better",
  [MoveVerdict.WORSE]: "That is worse",
};

/** Every chance goes through this, so that one chance is never shown as two figures. */
export function percent(chance: number): string {
  return `${Math.round(100 * chance)}%`;
}

/** `game` is as it was before the move. Cards have their short names, for `Sentence` to draw. */
export function moveInWords(actions: Action[], game?: GameView): string {
  const parts = actions.map(({ kind }) => {
    if (kind.case === "plant")
      return `plant ${cardName(kind.value.card)} at ${cellName(kind.value.cell)}`;
    if (kind.case === "discard") return `discard ${cardName(kind.value.card)}`;
    if (kind.case !== "drawPile" || !game) return "draw from the deck";
    const { seat } = kind.value;
    return `take ${cardName(game.seats[seat - 1]?.pile.at(-1))} from ${seatName(game, seat)}'s pile`;
  });
  return parts.join(", ");
}

export const review = {
  marks: { played: "the played move", better: "the better move" },
  lead: { played: "Played:", better: "Better:" },
  toWin: "to win",
  estimate: "(an estimate)",
  chart: "Chance of winning after each turn",
  basis: (name: string) =>
    `These are the hard bot's estimates, from what ${name} could know at the time. Between turns they also move with the opponents' play and the luck of the draw.`,
  whose: "Review of",
  notForThisViewer:
    "A review tells what a player held. To read it, choose that player or “All hands open” under “Seen as”.",
  offer: (name: string) =>
    `The hard bot can go through ${name}'s turns, find the decisions that cost most, and say why.`,
  start: "Start the review",
  none: "Nobody has had this seat reviewed. The game's players can, once they are logged in.",
  underWay: "The hard bot is going through the turns…",
  noMoves: (name: string) => `${name} made no move in this game, so there is nothing to review.`,
  noMistakes: "No decision was clearly a mistake.",
  costly: "Costly",
  decision: ({ turn, kind }: Mistake) => `Turn ${turn}, ${DECISIONS[kind] ?? "a decision"}`,
  before: (kind: DecisionKind) =>
    `Before the ${kind === DecisionKind.PLANT_AND_DISCARD ? "plant" : (DECISIONS[kind] ?? "")}`,
  cost: ({ winChance, betterWinChance }: Mistake) =>
    `It left a ${percent(winChance)} chance of winning, where ${percent(betterWinChance)} was possible.`,
  show: "Show why",
  showTable: "See the table",
  nextMistake: "Go to the next costly decision",
  tryAgain: "Try again",
};

export const attempt = {
  task: (move: string) => `The move was: ${move}. Find a better one.`,
  judging: "Comparing your move…",
  ready: "Is this your move?",
  compare: "Compare",
  yours: (move: string) => `Your move: ${move}.`,
  verdict: (verdict: MoveVerdict) => VERDICTS[verdict] ?? "",
  another: "Try another move",
  solution: "Show the better move",
};

export const hints = {
  title: "Hint",
  offer: "The hard bot can suggest moves, and say why. The game is then marked “with hints”.",
  ask: "Get a hint",
  notNow: "A hint is for your own turn, in a game with no other people.",
  thinking: "The hard bot is thinking…",
  chance: (chance: number) => `${percent(chance)} to win`,
  basis: "The chances are the hard bot's estimates, from what you can know.",
  take: (draws: boolean) => (draws ? "Draw this" : "Set this up"),
};
