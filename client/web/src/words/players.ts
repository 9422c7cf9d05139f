import type {
  HeadToHead,
  ListedPlayer,
  Rating,
  RatingChange,
} from "../gen/arboretum/v1/player_service_pb";
import { LeaveCause, type Player } from "../gen/arboretum/v1/setup_pb";
import { listed, sentences } from "./general";
import { t, worded } from "./language";
import { DAY, HOUR, length, MINUTE, SECOND } from "./time";

function outcome({ leaveCause, rank, opponents }: RatingChange): string {
  const names = listed(opponents.map((each) => each.name));
  if (leaveCause === LeaveCause.RESIGNED) return t("Resigned against {names}", { names });
  if (leaveCause === LeaveCause.TIMED_OUT) return t("Timed out against {names}", { names });
  return (
    [
      t("First against {names}", { names }),
      t("Second against {names}", { names }),
      t("Third against {names}", { names }),
      t("Fourth against {names}", { names }),
    ][rank - 1] ?? names
  );
}

export const ratings = worded(() => ({
  title: t("Ratings"),
  value: (rating?: Rating) => (rating ? `${rating.value}${rating.provisional ? "?" : ""}` : ""),
  difference: (by: number) => (by < 0 ? `−${-by}` : by ? `+${by}` : "±0"),
  provisional: t(
    "A rating with a question mark is provisional, until its player has played 10 rated games against 5 different opponents.",
  ),
  /** Why a gain was held back. */
  whyLess: ({ player, leftEarly, atLimit }: RatingChange) => {
    const name = player?.name;
    const names = (them: Player[]) => listed(them.map((each) => each.name));
    return sentences([
      leftEarly.length > 0 &&
        t("{name} gains nothing from {names}, who left before playing 4 turns.", {
          name,
          names: names(leftEarly),
        }),
      atLimit.length > 0 &&
        t("{name} has gained 200 points from {names}, the most that one opponent can give.", {
          name,
          names: names(atLimit),
        }),
    ]);
  },
  privateGame: t("This game is private, so it moves only the rating that you see of yourself."),
  name: (player?: Player) =>
    player?.isBot ? t("{name} (bot)", { name: player.name }) : (player?.name ?? ""),
}));

export const profile = worded(() => ({
  rating: t("Rating"),
  restsOn: ({ provisional, games }: Rating) =>
    provisional
      ? t("Provisional, after {games, plural, one {# rated game} other {# rated games}}", { games })
      : t("After {games, plural, one {# rated game} other {# rated games}}", { games }),
  stillNeeds: ({ gamesNeeded: games, opponentsNeeded: opponents }: Rating) =>
    sentences([
      games > 0 &&
        t("It stays provisional for {games, plural, one {# more game} other {# more games}}.", {
          games,
        }),
      opponents > 0 &&
        t(
          "It needs games against {opponents, plural, one {# new opponent} other {# new opponents}}.",
          { opponents },
        ),
      games + opponents > 0 && t("A game counts for that if both sides play 4 turns or more."),
    ]),
  challenge: t("Challenge"),
  report: t("Report"),
  reportTitle: t("Report this profile"),
  reportMeans: (server: string) =>
    server
      ? t("This tells whoever runs {server} about this profile. No other player is told.", {
          server,
        })
      : t("This tells whoever runs this server about this profile. No other player is told."),
  withoutPrivate: (rating?: Rating) =>
    rating
      ? t("Without your private games it is {rating}. Nobody else sees them counted.", {
          rating: ratings.value(rating),
        })
      : t("All your rated games are private, so nobody else sees a rating."),
  hidden: t("Hidden."),
  noRating: t("None yet. It begins with the first rated game."),
  chart: (first: number, last: number, low: number, high: number) =>
    t(
      "The rating went from {first} to {last}. Its lowest point is {low}, and its highest {high}.",
      { first, last, low, high },
    ),
  insights: t("Insights"),
  statistics: t("Statistics"),
  noGames: (own: boolean) =>
    own ? t("No finished games yet.") : t("No finished public games yet."),
  games: t("Games"),
  among: (bots: number, unseen: number) =>
    [bots && t("{bots} with bots", { bots }), unseen && t("{unseen} private", { unseen })]
      .filter(Boolean)
      .join(", "),
  aside: (note: string) => `(${note})`,
  wins: t("Wins"),
  averageScore: t("Average score"),
  usualTurn: t("Usual time to move"),
  roughly(time: number) {
    const unit = [DAY, HOUR, MINUTE].find((each) => time >= 2 * each) ?? SECOND;
    return length(Math.round(time / unit) * unit);
  },
  timeouts: t("Timeouts"),
  resignations: t("Resignations"),
  favourite: t("Favourite species"),
  bestPath: t("Best path"),
  againstYou: t("Against you"),
  record: ({ wins, losses, draws: ties }: HeadToHead) =>
    wins + losses + ties
      ? t("You won {wins}, lost {losses} and tied {ties}.", { wins, losses, ties })
      : t("You haven't finished a game together."),
  latest: t("Latest rated games"),
  outcome: (change: RatingChange) => outcome(change),
  private: t("private"),
  settings: t("Listing and ratings"),
}));

export const players = worded(() => ({
  title: t("Players"),
  search: t("Search by name"),
  nobody: t("Nobody has asked to be listed yet."),
  noMatch: t("Nobody has just that name, and no listed player has one like it."),
  found: (found: number, more: boolean) =>
    more
      ? t("The first {players, plural, one {# player} other {# players}}", { players: found })
      : t("{players, plural, one {# player} other {# players}}", { players: found }),
  record: ({ games, wins }: ListedPlayer) =>
    t("{games, plural, one {# game} other {# games}}, {wins, plural, one {# win} other {# wins}}", {
      games,
      wins,
    }),
  more: t("Show more"),
  unlisted: t("You aren't listed, so others find you here only by your whole name."),
  listMe: t("List me"),
  mine: t("My profile"),
}));

export const settings = worded(
  () =>
    ({
      listed: [
        t("List me among the players"),
        t(
          "This also names you in the export of public games, earlier ones too. Whoever knows your whole name can find you and open your profile anyway.",
        ),
      ],
      hideRatingFromOthers: [
        t("Hide my rating from others"),
        t("Your games are rated all the same."),
      ],
      hideOwnRating: [t("Hide my rating from me"), ""],
      hideOthersRatings: [t("Hide others' ratings from me"), ""],
    }) as const,
);
