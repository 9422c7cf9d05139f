import { type League, LeagueStatus } from "../gen/arboretum/v1/leagues_pb";
import { listed, sentences } from "./general";
import { t, worded } from "./language";

/** What only a league's organiser reads. */
export const organising = worded(() => ({
  title: t("As the organiser"),
  findPlayers: t("Send the league's link to the players. Start it once they have joined."),
  startMeans: t("Starting closes the entries, and invites the players to their first games."),
  start: t("Start the league"),
  startWith: (players: number) =>
    t("Start with {players, plural, one {# player} other {# players}}", { players }),
  unanswered: (invited: number) =>
    t(
      "That leaves out {invited, plural, one {# invited player who hasn't} other {# invited players who haven't}} answered.",
      { invited },
    ),
  started: t("The league has started."),
  invite: t("Invite players by name"),
  names: t("Names"),
  namesHelp: t("Of players on this server, with commas or spaces between."),
  sendInvitations: t("Send the invitations"),
  invited: (names: string[]) => t("You have invited {names}.", { names: listed(names) }),
  remove: t("Remove a player"),
  removeMeans: ({ status, settings }: League) =>
    sentences([
      status === LeagueStatus.FORMING
        ? t("They can't join again unless you invite them.")
        : t(
            "They resign their running games, and lose their other pairings by walkover. This can't be undone.",
          ),
      settings?.private && t("The league gets a new link, and the old one stops working."),
    ]),
  nobodyToRemove: t("Nobody is playing or invited."),
  whom: t("Player"),
  choose: t("Choose…"),
  removeNow: t("Remove"),
  removed: (name: string) => t("{name} has been removed.", { name }),
  extendAll: t("Extend all deadlines"),
  extendAllMeans: t(
    "This adds time in every open game, to accept it or for the turn being played. To extend just one, open it under Games.",
  ),
  extendOne: t("Extend the deadline"),
  extend: t("Add the time"),
  extended: t("The time has been added."),
  correctOne: t("Correct or extend one game"),
  correct: t("Correct the result"),
  correctMeans: t(
    "This changes the standings, and neither the game nor any rating. Equal places are a tie.",
  ),
  noResult: t("Nobody scores"),
  placeOf: (name: string) => t("Place of {name}", { name }),
  setResult: t("Set the result"),
  corrected: t("The result has been set."),
  cancel: t("Cancel the league"),
  cancelMeans: t(
    "It stops for good, with no winner. Games that aren't dealt are cancelled, and running ones go on without counting.",
  ),
  cancelNow: t("Cancel it for good"),
  cancelled: t("The league has been cancelled."),
  reason: t("Reason"),
  reasonHelp: t("It goes into the league's record, for all to read."),
  nextSeasonMeans: t("The next season has the same terms, and the players who stayed to the end."),
  startNextSeason: t("Start the next season"),
  openNextSeason: t("Open it to more players first"),
}));
