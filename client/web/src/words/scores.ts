import type { Finding } from "../game/shuffle";
import type { GameView } from "../gen/arboretum/v1/game_pb";
import { Ending, type Result, type SpeciesScore, TieBreak } from "../gen/arboretum/v1/scores_pb";
import { LeaveCause } from "../gen/arboretum/v1/setup_pb";
import type { Scored } from "../table/scored";
import { cancelled } from "./cancellation";
import { inPoints, listed, sentences } from "./general";
import { t, worded } from "./language";

/** The others' names, and whether the reader is among these players too. */
function among(players: Scored[]) {
  const others = players.filter((each) => !each.you);
  return { names: listed(others.map((each) => each.name)), you: others.length < players.length };
}

function departures(players: Scored[]): string[] {
  return players
    .filter((each) => each.left)
    .map(({ left, you, name }) => {
      if (left === LeaveCause.RESIGNED)
        return you ? t("You resigned.") : t("{name} resigned.", { name });
      return you ? t("You ran out of time.") : t("{name} ran out of time.", { name });
    });
}

function entitlement(entitled: (Scored & { line: SpeciesScore })[]): string {
  const [{ names, you }, sum] = [among(entitled), entitled[0]?.line.handSum];
  if (!sum) return t("Nobody holds any, so everybody may score it.");
  if (entitled.length > 1) {
    return you
      ? t("You and {names} tie with {sum} in hand, so each may score it.", { names, sum })
      : t("{names} tie with {sum} in hand, so each may score it.", { names, sum });
  }
  return you
    ? t("You may score it, with the highest sum in hand: {sum}.", { sum })
    : t("{name} may score it, with the highest sum in hand: {sum}.", { name: names, sum });
}

export const scores = worded(() => ({
  headline: (players: Scored[]) => {
    const winners = players.filter((each) => each.score.winner);
    const { names, you } = among(winners);
    if (winners.length > 1)
      return you
        ? t("You and {names} share the win", { names })
        : t("{names} share the win", { names });
    if (you) return t("You win!");
    return names ? t("{name} wins", { name: names }) : t("Nobody wins");
  },
  how: (players: Scored[], result?: Pick<Result, "ending" | "tieBreak">) => {
    const best = players.find((each) => each.score.winner)?.score;
    if (!best) return "";
    if (result?.ending === Ending.FORFEITED) {
      return sentences([...departures(players), t("The game wasn't scored.")]);
    }
    const [points, species] = [inPoints(best.total), best.speciesPlanted];
    if (result?.tieBreak === TieBreak.MOST_SPECIES) {
      return t("It was a tie at {points}, settled by the most species planted: {species}.", {
        points,
        species,
      });
    }
    if (result?.tieBreak === TieBreak.SHARED)
      return t(
        "They have {points} and {species, plural, one {# species} other {# species}} planted each.",
        { points, species },
      );
    const ranked = [...players].sort((a, b) => a.score.rank - b.score.rank);
    const totals = ranked.map(({ you, name, score }, at) =>
      t("{name} {total}", { name: you ? (at ? t("you") : t("You")) : name, total: score.total }),
    );
    return `${totals.join(", ")}.`;
  },
  place: (rank: number) => [t("1st"), t("2nd"), t("3rd"), t("4th")][rank - 1] ?? "",
  left: (cause: LeaveCause) =>
    cause === LeaveCause.RESIGNED ? t("resigned") : t("ran out of time"),
  table: t("Points by species and player"),
  species: t("Species"),
  total: t("Total"),
  tieBreak: t("Tie-break: species planted"),
  struckOut: t("A struck-out path didn't count, since another player held more of its species."),
  zero: t("A 0 is the right to score, with no path."),
  bySpecies: t("Species by species"),
  rule: t("Only the highest sum in hand may score a species' path."),
  /** Who may score one species, and why. */
  why: (players: (Scored & { line: SpeciesScore })[]) => {
    const loser = players.find((each) => each.line.eightCancelled);
    return sentences([
      entitlement(players.filter((each) => each.line.mayScore)),
      loser &&
        (loser.you
          ? t("Your 8 counts as 0, since an opponent holds the 1.")
          : t("{name}'s 8 counts as 0, since an opponent holds the 1.", { name: loser.name })),
    ]);
  },
  inHand: (sum: number) => (sum ? `= ${sum}` : t("0 in hand")),
  earned: (points: number) => (points ? `+${points}` : "0"),
  mayNot: "–",
  noPath: t("No path to score."),
  lostPath: (points: number) => t("A path worth {points} goes unscored.", { points }),
  pathOf: (name: string, species: string) => t("{name}'s {species} path", { name, species }),
  sum: ({ path, bonuses, pathPoints: total }: SpeciesScore) => {
    const parts = [
      t("{points} for the trees", { points: path.length }),
      !!bonuses?.sameSpecies &&
        t("{points} for all being one species", { points: bonuses.sameSpecies }),
      !!bonuses?.startsWithOne &&
        t("{points} for starting with a 1", { points: bonuses.startsWithOne }),
      !!bonuses?.endsWithEight &&
        t("{points} for ending with an 8", { points: bonuses.endsWithEight }),
    ].filter((part) => part !== false);
    return parts.length > 1
      ? t("{parts} make {total}.", { parts: listed(parts), total })
      : t("A point for each tree.");
  },
  shuffle: t("The shuffle"),
}));

/** How an ended game turned out: a headline, and a sentence or two. */
export function outcome(game: GameView, players: Scored[]): [headline: string, how: string] {
  const left = game.result?.ending === Ending.SCORED ? departures(players) : [];
  const afterLeaving = left.length
    ? [...left, t("A bot played on, but whoever leaves ranks below those who stay.")]
    : [];
  return game.result?.ending === Ending.CANCELLED
    ? [cancelled.headline(game), cancelled.how(game)]
    : [scores.headline(players), [scores.how(players, game.result), ...afterLeaving].join(" ")];
}

export const shuffleFindings: Record<Finding, string> = worded(() => ({
  fair: t(
    "The shuffle was fair. This browser checked that the server fixed its seed before you added your random value, and that every card follows from them.",
  ),
  consistent: t(
    "Every card follows from the server's seed and the players' random values. Only the device that took a seat can also check that the seed was fixed first.",
  ),
  chosen: t("This deal was seeded, forked or imported, so there is no shuffle to check."),
  hash: t("The shuffle does not check out: the seed isn't the one that the server promised."),
  value: t(
    "The shuffle does not check out: this browser's random value wasn't used. That is in order only if you gave up your seat on another device, and took it again.",
  ),
  starter: t("The shuffle does not check out: the first player doesn't follow from it."),
  cards: t("The shuffle does not check out: the cards don't follow from the seed."),
}));
