import type { Action, Card, Cell, Tree } from "../gen/arboretum/v1/cards_pb";
import type { GameView } from "../gen/arboretum/v1/game_pb";
import type { Lead } from "../gen/arboretum/v1/reasons_pb";
import { DecisionKind, type Mistake, MoveVerdict } from "../gen/arboretum/v1/review_service_pb";
import { cardName } from "../table/cards";
import { dotted, percent } from "./general";
import { t, worded } from "./language";
import { seatName, speciesName } from "./table";

const VERDICTS: Partial<Record<MoveVerdict, string>> = worded(() => ({
  [MoveVerdict.BEST]: t("You found it!"),
  [MoveVerdict.BETTER]: t("Better, but there is more"),
  [MoveVerdict.SAME]: t("No better"),
  [MoveVerdict.WORSE]: t("That is worse"),
}));

/** A card with its place, which goes by a tree beside it. An arboretum's first tree has none. */
export function placed(
  card: string,
  cell: Cell | undefined,
  trees: Tree[],
  name: (card?: Card) => string,
): string {
  const { x = 0, y = 0 } = cell ?? {};
  const at = (right: number, down: number) =>
    name(trees.find((each) => each.cell?.x === x + right && each.cell.y === y + down)?.card);
  const [left, right, above, below] = [at(-1, 0), at(1, 0), at(0, -1), at(0, 1)];
  if (left) return t("{card} right of {tree}", { card, tree: left });
  if (right) return t("{card} left of {tree}", { card, tree: right });
  if (above) return t("{card} below {tree}", { card, tree: above });
  return below ? t("{card} above {tree}", { card, tree: below }) : card;
}

/** `game` is as it was before the move. Cards have their short names, for `Sentence` to draw. */
export function moveInWords(actions: Action[], game?: GameView): string {
  const [first, second] = actions.map(({ kind }) => kind);
  if (first?.case === "plant" && second?.case === "discard") {
    return t("Plant {tree}, discard {discard}", {
      tree: planted(first.value, game),
      discard: cardName(second.value.card),
    });
  }
  return dotted(actions.map((action) => actionInWords(action, game)));
}

function planted({ card, cell }: Pick<Tree, "card" | "cell">, game?: GameView): string {
  return placed(cardName(card), cell, game?.seats[game.viewerSeat - 1]?.arboretum ?? [], cardName);
}

function actionInWords({ kind }: Action, game?: GameView): string {
  if (kind.case === "plant") return t("Plant {tree}", { tree: planted(kind.value, game) });
  if (kind.case === "discard") return t("Discard {card}", { card: cardName(kind.value.card) });
  if (kind.case !== "drawPile" || !game) return t("Draw from the deck");
  const { seat } = kind.value;
  const [card, name] = [cardName(game.seats[seat - 1]?.pile.at(-1)), seatName(game, seat)];
  return t("Take {card} from {name}'s pile", { card, name });
}

export const review = worded(() => ({
  marks: { played: t("the played move"), better: t("the better move") },
  lead: { played: t("Played:"), better: t("Better:") },
  toWin: t("to win"),
  compared: t("The better move, compared with the one played:"),
  chart: t("Chance of winning after each turn"),
  basis: (name: string) =>
    t(
      "These are the hard bot's estimates, from what {name} could know at the time. Between turns they also move with the opponents' play and the luck of the draw.",
      { name },
    ),
  whose: t("Review of"),
  notForThisViewer: t(
    "A review tells what a player held. To read it, choose that player or “All hands open” under “Seen as”.",
  ),
  offer: (name: string) =>
    t(
      "The hard bot can go through {name}'s turns, find the decisions that cost most, and say why.",
      { name },
    ),
  start: t("Start the review"),
  none: t("Nobody has had this seat reviewed. The game's players can, once they are logged in."),
  underWay: t("The hard bot is going through the turns…"),
  noMoves: (name: string) =>
    t("{name} made no move in this game, so there is nothing to review.", { name }),
  noMistakes: t("No decision was clearly a mistake."),
  costly: t("Costly"),
  worst: t("Worst decision"),
  decision: ({ turn, kind }: Pick<Mistake, "turn" | "kind">) => {
    if (kind === DecisionKind.FIRST_DRAW) return t("Turn {turn}, first draw", { turn });
    return kind === DecisionKind.SECOND_DRAW
      ? t("Turn {turn}, second draw", { turn })
      : t("Turn {turn}, plant and discard", { turn });
  },
  before: (kind: DecisionKind) => {
    if (kind === DecisionKind.FIRST_DRAW) return t("Before the first draw");
    return kind === DecisionKind.SECOND_DRAW ? t("Before the second draw") : t("Before the plant");
  },
  cost: ({ winChance, betterWinChance }: Mistake) =>
    t("It left a {chance} chance of winning, where {better} was possible.", {
      chance: percent(winChance),
      better: percent(betterWinChance),
    }),
  show: t("Show why"),
  nextMistake: t("Go to the next costly decision"),
  tryAgain: t("Try again"),
}));

export const leads = worded(() => ({
  now: t("Your estimated chance of the right to score, if the hands were shown now"),
  before: t("Estimated chance of the right to score, before this decision"),
  after: (turn: number) => t("Estimated chance of the right to score, after turn {turn}", { turn }),
  said: (lead: Lead) => {
    const [species, chance] = [speciesName(lead.species), percent(lead.chance)];
    return lead.estimate
      ? t("{species}: about {chance}", { species, chance })
      : `${species}: ${chance}`;
  },
}));

export const attempt = worded(() => ({
  task: (move: string) => t("The move was: {move}. Find a better one.", { move }),
  judging: t("Comparing your move…"),
  ready: t("Is this your move?"),
  compare: t("Compare"),
  yours: (move: string) => t("Your move: {move}.", { move }),
  verdict: (verdict: MoveVerdict) => VERDICTS[verdict] ?? "",
  compared: t("Your move, compared with the one played:"),
  another: t("Try another move"),
  solution: t("Show the better move"),
}));

export const hints = worded(() => ({
  offer: t("The hard bot can suggest moves, and say why. The game is then marked “with hints”."),
  ask: t("Get a hint"),
  notNow: t("A hint is for your own turn, in a game with no other people."),
  thinking: t("The hard bot is thinking…"),
  chance: (chance: number) => t("{chance} to win", { chance: percent(chance) }),
  basis: t("The chances are the hard bot's estimates, from what you can know."),
  rival: (place: number) =>
    place === 1 ? t("Compared with the best move:") : t("Compared with the next best move:"),
  take: (draws: boolean) => (draws ? t("Draw this") : t("Set this up")),
}));
