import type { Action } from "../gen/arboretum/v1/cards_pb";
import type { GameView } from "../gen/arboretum/v1/game_pb";
import {
  type Puzzle,
  PuzzleGrade,
  type PuzzleProgress,
  PuzzleTheme,
} from "../gen/arboretum/v1/puzzle_service_pb";
import { cardName } from "../table/cards";
import { dotted } from "./general";
import { t, tIn, worded } from "./language";

function numbered(number: number): string {
  return t("Puzzle {number}", { number: String(number) });
}

function grade(of: PuzzleGrade): string {
  if (of === PuzzleGrade.EASY) return tIn("puzzle", "Easy");
  return of === PuzzleGrade.MEDIUM ? tIn("puzzle", "Medium") : tIn("puzzle", "Hard");
}

/** The words for each theme, in the order of their numbers. */
function byTheme(...words: string[]): (theme: PuzzleTheme) => string {
  return (theme) => words[theme - PuzzleTheme.KEEP_THE_RIGHT] ?? "";
}

/** Each is a sentence. The tree is placed by one of its neighbours, as a player would say it. */
function step({ kind }: Action, game: GameView): string {
  if (kind.case === "drawPile")
    return kind.value.seat === game.viewerSeat
      ? t("Draw from your own pile.")
      : t("Draw from your opponent's pile.");
  if (kind.case === "discard") return t("Discard {card}.", { card: cardName(kind.value.card) });
  if (kind.case !== "plant") return "";
  const [card, { x = 0, y = 0 } = {}] = [cardName(kind.value.card), kind.value.cell];
  const trees = game.seats[game.viewerSeat - 1]?.arboretum ?? [];
  const at = (right: number, down: number) =>
    cardName(trees.find(({ cell }) => cell?.x === x + right && cell.y === y + down)?.card);
  if (at(-1, 0)) return t("Plant {card} to the right of {tree}.", { card, tree: at(-1, 0) });
  if (at(1, 0)) return t("Plant {card} to the left of {tree}.", { card, tree: at(1, 0) });
  if (at(0, -1)) return t("Plant {card} below {tree}.", { card, tree: at(0, -1) });
  return t("Plant {card} above {tree}.", { card, tree: at(0, 1) });
}

export const puzzles = worded(() => ({
  pitch: t("Each puzzle is the last turn of a game. You can win it, but not by the obvious move."),
  daily: t("Puzzle of the day"),
  solveDaily: t("Solve it"),
  beginEasy: t("Start easy"),
  next: t("Next puzzle"),
  skip: t("Skip this puzzle"),
  all: t("Puzzles and strategy"),
  numbered,
  grade,
  title: (puzzle: Puzzle) => dotted([numbered(puzzle.number), grade(puzzle.grade)]),
  alreadySolved: t("You have solved it"),
  progress: (done?: PuzzleProgress) =>
    done
      ? t("Solved: {solved} of {total}. At the first try: {first}. Your next puzzle: {grade}.", {
          solved: done.solved,
          total: String(done.total),
          first: done.atFirstTry,
          grade: grade(done.grade).toLowerCase(),
        })
      : t("With an account, your progress is kept and the next puzzle suits it."),
  plantToWin: t("This is the last turn. Plant and discard to win."),
  drawToWin: t("This is the last turn. Draw, plant and discard to win."),
  discarding: (card: string) => t("Discard {card}?", { card }),
  opponent: t("Your opponent"),
  theirArboretum: t("Your opponent's arboretum"),
  help: t("Help with this puzzle"),
  howToWin: t(
    "Finish the turn so that you win alone. For each species, only the highest sum left in hand scores its path.",
  ),
  byElimination: t(
    "The deck is empty, so your opponent holds the seven cards that are nowhere else. They are shown.",
  ),
  giveHint: t("Give me a hint"),
  giveUp: t("Show a solution"),
  again: t("Try another move"),
  link: t("Link to this puzzle"),
  solved: t("Solved!"),
  missed: t("That doesn't win"),
  solution: t("A solution"),
  move: (actions: Action[], game: GameView) => actions.map((each) => step(each, game)).join(" "),
  theme: byTheme(
    t("Keep the right to score"),
    t("Deny a species"),
    t("A 1 against an 8"),
    t("The tie-break"),
  ),
  hint: byTheme(
    t("The obvious move gives up your right to score a path."),
    t("Your hand can stop one of your opponent's paths."),
    t("One of your 1s cancels an 8."),
    t("A tie on points is enough, if you have planted more species."),
  ),
}));

export const guide = worded(() => ({
  title: t("A short guide to strategy"),
  dilemma: t(
    "A card can be planted or kept, but not both. Planted cards make your paths, and the cards that you keep decide who scores them. So before you plant a card, ask what it was doing in your hand.",
  ),
  advice: byTheme(
    t(
      "A path is worth nothing unless your hand has the highest sum of its species. If you hold O7 and O3 and your opponent holds O6, planting O7 lengthens your path and loses all of it. Build paths from the cards that you can spare. A tied sum is enough.",
    ),
    t(
      "You need no path of your own to hold the highest sum. If your opponent's Maple path is worth 9 and they hold only M4, then M5 in your hand costs them 9 points. Few plantings gain as much, so look at their arboretum before you discard.",
    ),
    t(
      "An 8 in hand counts as 0 if an opponent holds the 1 of its species. So W1 and W3 beat W8 and W2. Keep a 1 while its 8 is unseen, and don't rely on an 8 until you know where the 1 is.",
    ),
    t(
      "When the points are tied, whoever has planted more different species wins. In a close game, one tree of a species that you lack can decide it, even if it is on no path.",
    ),
  ),
  practise: byTheme(
    t("Practise keeping the right"),
    t("Practise denying a species"),
    t("Practise a 1 against an 8"),
    t("Practise the tie-break"),
  ),
}));
