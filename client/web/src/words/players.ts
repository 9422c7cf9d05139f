import type {
  HeadToHead,
  ListedPlayer,
  Rating,
  RatingChange,
} from "../gen/arboretum/v1/player_service_pb";
import { LeaveCause, type Player } from "../gen/arboretum/v1/setup_pb";
import { count, listed } from "./general";
import { DAY, HOUR, length, MINUTE, SECOND } from "./time";

const PLACES = ["", "First", "Second", "Third", "Fourth"];
const LEAVINGS: Partial<Record<LeaveCause, string>> = {
  [LeaveCause.RESIGNED]: "Resigned",
  [LeaveCause.TIMED_OUT]: "Timed out",
};

export const ratings = {
  title: "Ratings",
  value: (rating?: Rating) => (rating ? `${rating.value}${rating.provisional ? "?" : ""}` : ""),
  difference: (by: number) => (by < 0 ? `−${-by}` : `+${by}`),
  provisional: "A rating with a question mark is provisional: it rests on fewer than 10 games.",
  privateGame: "This game is private, so it moves only the rating that you see of yourself.",
  name: (player?: Player) => `${player?.name ?? ""}${player?.isBot ? " (bot)" : ""}`,
};

export const profile = {
  rating: "Rating",
  restsOn: (rating: Rating) =>
    `${rating.provisional ? "Provisional, after" : "After"} ${count(rating.games, "rated game")}`,
  withoutPrivate: (rating?: Rating) =>
    rating
      ? `Without your private games it is ${ratings.value(rating)}. Nobody else sees them counted.`
      : "All your rated games are private, so nobody else sees a rating.",
  hidden: "Hidden.",
  noRating: "None yet. It begins with the first rated game.",
  chart: (first: number, last: number, low: number, high: number) =>
    `The rating went from ${first} to ${last}. Its lowest point is ${low}, and its highest ${high}.`,
  statistics: "Statistics",
  noGames: "No finished games yet.",
  games: "Games",
  among: (bots: number, unseen: number) =>
    [bots && `${bots} with bots`, unseen && `${unseen} private`].filter(Boolean).join(", "),
  aside: (note: string) => `(${note})`,
  wins: "Wins",
  share: (part: number) => `${Math.round(100 * part)}%`,
  averageScore: "Average score",
  usualTurn: "Usual turn",
  roughly(time: number) {
    const unit = [DAY, HOUR, MINUTE].find((each) => time >= 2 * each) ?? SECOND;
    return length(Math.round(time / unit) * unit);
  },
  timeouts: "Timeouts",
  resignations: "Resignations",
  favourite: "Favourite species",
  bestPath: "Best path",
  points: (points: number) => count(points, "point"),
  againstYou: "Against you",
  record: ({ wins, losses, draws }: HeadToHead) =>
    wins + losses + draws
      ? `You won ${wins}, lost ${losses} and drew ${draws}.`
      : "You haven't finished a game together.",
  latest: "Latest rated games",
  outcome: (change: RatingChange) =>
    `${LEAVINGS[change.leaveCause] ?? PLACES[change.rank] ?? ""} against ${listed(change.opponents.map((each) => each.name))}`,
  private: "private",
  settings: "Listing and ratings",
};

export const players = {
  title: "Players",
  search: "Search by name",
  nobody: "Nobody has asked to be listed yet.",
  noMatch: "No listed player has such a name.",
  found: (number: number, more: boolean) => `${more ? "The first " : ""}${count(number, "player")}`,
  record: (player: ListedPlayer) => `${count(player.games, "game")}, ${count(player.wins, "win")}`,
  more: "Show more",
  unlisted: "Only players who ask to be listed are here, and you haven't.",
  listMe: "List me",
  mine: "My profile",
};

export const settings = {
  listed: ["List me among the players", "Whoever knows your name can open your profile anyway."],
  hideRatingFromOthers: ["Hide my rating from others", "Your games are rated all the same."],
  hideOwnRating: ["Hide my rating from me", ""],
  hideOthersRatings: ["Hide others' ratings from me", ""],
} as const;
