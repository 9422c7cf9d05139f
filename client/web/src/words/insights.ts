import { timestampDate } from "@bufbuild/protobuf/wkt";

import { GameOutcome } from "../gen/arboretum/v1/game_service_pb";
import type {
  InsightFigures,
  InsightGame,
  Insights,
  Tally,
} from "../gen/arboretum/v1/insight_service_pb";
import type { Filters } from "../insights/filters";
import { dotted, figure, listed, percent } from "./general";
import { locale, t, tIn, worded } from "./language";
import { newGame } from "./newGame";
import { day } from "./time";

const RESULTS = worded(() => ({
  "": tIn("result", "Any"),
  won: tIn("result", "Won"),
  shared: tIn("result", "Shared win"),
  lost: tIn("result", "Lost"),
  cancelled: tIn("result", "Cancelled"),
}));

const typedDay = (text: string) => day(new Date(`${text}T12:00`));

export const history = worded(() => ({
  title: t("History"),
  empty: t("Your finished games will be here. You haven't finished one yet."),
  imported: t("Imported"),
  filter: t("Filter the games"),
  filteredBy: ({ result, opponent, players, from, to, counted }: Filters) =>
    t("Filter: {filters}", {
      filters: dotted([
        result && RESULTS[result as keyof typeof RESULTS],
        opponent,
        players && newGame.playerCount(Number(players)),
        from && t("from {day}", { day: typedDay(from) }),
        to && t("to {day}", { day: typedDay(to) }),
        counted && t("games that count"),
      ]),
    }),
  result: tIn("filter", "Result"),
  results: { ...RESULTS },
  anyNumber: t("Any number"),
  opponent: tIn("filter", "Opponent"),
  opponentHelp: t("A whole name. The bots are easy-bot, medium-bot and hard-bot."),
  from: t("First day"),
  to: t("Last day"),
  counted: t("Only games that count"),
  apply: t("Show the games"),
  showAll: t("Remove the filter"),
  noneMatch: t("No finished game matches this filter."),
  noneSoFar: t("None of your latest games matches this filter. There are older ones to search."),
}));

export const insights = worded(() => ({
  title: t("Insights"),
  empty: t("Once you have finished a game, you will see here where you lose, and against whom."),
  play: t("Play a game"),
  private: t("Only you can see this."),
  leftOut: t(
    "Cancelled games, imports, forks and games in which you had several seats don't count.",
  ),
  losses: t("Chance of winning lost per game"),
  by: { draws: t("By draws"), plants: t("By plants"), discards: t("By discards") },
  lossBasis: ({ reviewedGames: reviewed, reviewableGames: all }: InsightFigures) => {
    if (!all) return t("This takes a review of a game that you played out without hints.");
    if (!reviewed) return t("This is known only for reviewed games, and you have none yet.");
    return t(
      "This is known only for reviewed games: {reviewed} of the {all} that you played out without hints. It adds up what your decisions cost, as the hard bot estimates it.",
      { reviewed, all },
    );
  },
  reviewLatest: (n: number) =>
    t("{n, plural, one {Review my latest game} other {Review my latest # games}}", { n }),
  chooseGame: t("Choose a game"),
  reviewing: (n: number) =>
    t("The hard bot is reviewing {n, plural, one {# game} other {# games}}. You needn't wait.", {
      n,
    }),
  latest: (n: number) =>
    t("{n, plural, one {Your latest reviewed game} other {Your latest # reviewed games}}", { n }),
  chart: (values: string[]) =>
    t("The chance of winning lost in each game, from the oldest: {values}.", {
      values: listed(values),
    }),
  unscored: t("Paths that you didn't get to score"),
  unscoredPerGame: (of: InsightFigures) =>
    t("{unscored} of the {built} points that you build per game", {
      unscored: figure(of.unscoredPoints, 1),
      built: figure(of.pathPoints, 1),
    }),
  scoredBasis: (n: number) =>
    t("From {n, plural, one {# game} other {# games}} that you played to the scoring", { n }),
  noneScored: t("You haven't played a game to the scoring yet."),
  record: t("Record by opponent"),
  allGames: t("All games"),
  games: (n: number) => t("{n, plural, one {# game} other {# games}}", { n }),
  tally: ({ won, shared, lost }: Tally) =>
    dotted([
      t("{won} won", { won }),
      shared && t("{shared} shared", { shared }),
      t("{lost} lost", { lost }),
    ]),
  moreOpponents: t("These are the opponents you have met most. For others, filter your history."),
  months: t("By month"),
  month: (start: Date) =>
    start.toLocaleDateString(locale(), { month: "long", year: "numeric", timeZone: "UTC" }),
  lostIn: (lost: number, { reviewedGames: n }: InsightFigures) =>
    t("Chance lost per game: {lost} ({n} reviewed)", { lost: percent(lost), n }),
  unscoredIn: ({ unscoredPoints, scoredGames: n }: InsightFigures) =>
    t("Unscored points per game: {points} ({n} scored)", { points: figure(unscoredPoints, 1), n }),
  lists: {
    draws: t("Chance lost by draws"),
    plants: t("Chance lost by plants"),
    discards: t("Chance lost by discards"),
    unscored: t("Unscored points"),
    reviewed: t("Chance lost in each game"),
    unreviewed: t("Games without a review"),
  },
  noSuchGame: t("You have no such game."),
  pointsOf: ({ unscoredPoints: unscored, pathPoints: built }: InsightGame) =>
    t("{unscored} of {built}", { unscored, built }),
  against: ({ opponents }: InsightGame) => listed(opponents.map(({ name }) => name)),
  day: (game?: InsightGame) => (game?.endTime ? day(timestampDate(game.endTime)) : ""),
  outcome: ({ outcome }: InsightGame) => {
    if (outcome === GameOutcome.WON) return RESULTS.won;
    return outcome === GameOutcome.SHARED ? RESULTS.shared : RESULTS.lost;
  },
}));

export const mistakes = worded(() => ({
  title: t("My mistakes"),
  about: t(
    "These are the costly decisions of your reviewed games. Each stays here until you find a move as good as the best.",
  ),
  progress: ({ openMistakes: open, solvedMistakes: solved }: Insights) =>
    t("{open} to try again, {solved} put right", { open, solved }),
  cost: (chance: string) => t("Chance of winning lost: {chance}", { chance }),
  none: t("No review of your games has found a mistake so far."),
  allSolved: t("You have put every mistake right."),
  reviewMore: t("Review more games"),
  next: t("Next mistake"),
  done: t("Back to my mistakes"),
  gone: t("This decision isn't among the review's mistakes."),
}));
