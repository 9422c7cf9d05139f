import {
  type League,
  LeagueFormat,
  type LeaguePairing,
  LeaguePairingState,
  LeagueStatus,
} from "../gen/arboretum/v1/leagues_pb";
import { listed, sentences } from "./general";
import { t, worded } from "./language";
import { lengthOf } from "./leagues";

function ordinaryGame({ settings }: League): string {
  return sentences([
    t(
      "A running game goes on as an ordinary one, and no longer counts for the league. Its players are told.",
    ),
    settings?.rated && t("It stays rated."),
  ]);
}

function removal(league: League): string {
  if (league.status === LeagueStatus.FORMING)
    return t("They can't join again unless you invite them.");
  const last = t("Their results stand, but they rank last and can't win. This can't be undone.");
  if (league.status === LeagueStatus.ENDED)
    return sentences([last, t("The league's winner may change.")]);
  return sentences([
    league.settings?.format === LeagueFormat.SWISS
      ? t("They lose any unfinished pairing by walkover, and aren't paired again.")
      : t("They lose their unfinished pairings by walkover."),
    last,
    ordinaryGame(league),
    league.settings?.tableSize !== 2 &&
      t("If two or more were still playing it, they get a new game for the league."),
  ]);
}

/** What only a league's organiser reads. */
export const organising = worded(() => ({
  title: t("As the organiser"),
  findPlayers: ({ startTime, startsWhenAnswered }: League) =>
    startTime || startsWhenAnswered
      ? t("Send the league's link to the players. You can also start it sooner.")
      : t("Send the league's link to the players. Start it once they have joined."),
  edit: ({ status, settings }: League) =>
    status === LeagueStatus.FORMING || (status === LeagueStatus.RUNNING && settings?.repeat)
      ? t("Change the settings")
      : t("Change the description"),
  editMeans: ({ status }: League) => {
    if (status === LeagueStatus.FORMING)
      return t("The players are told of new settings or a new date.");
    return status === LeagueStatus.RUNNING
      ? t("During a season, only these can be changed.")
      : t("Only the description can still be changed.");
  },
  save: t("Save the changes"),
  saved: t("The changes have been saved."),
  startMeans: t("Starting closes the entries, and invites the players to their first games."),
  start: t("Start the league"),
  startWith: (players: number) =>
    t("Start with {players, plural, one {# player} other {# players}}", { players }),
  unanswered: (invited: number) =>
    t(
      "That leaves out {invited, plural, one {# invited player who hasn't} other {# invited players who haven't}} answered.",
      { invited },
    ),
  playersChanged: t("Somebody has just joined or left. Check the number, and press again."),
  started: t("The league has started."),
  invite: t("Invite players by name"),
  names: t("Names"),
  namesHelp: t("Of players on this server, with commas or spaces between."),
  sendInvitations: t("Send the invitations"),
  invited: (names: string[]) => t("You have invited {names}.", { names: listed(names) }),
  remove: t("Remove a player"),
  removeMeans: (league: League) =>
    sentences([
      removal(league),
      league.settings?.private && t("The league gets a new link, and the old one stops working."),
    ]),
  nobodyToRemove: t("There is nobody to remove."),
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
  extendedAll: t("The time has been added, as far as the limit on extra time allows."),
  extendLimit: ({ settings }: League) =>
    sentences([
      settings?.extraTime?.seconds
        ? t("A running game can get {extra} in all, including what its players give each other.", {
            extra: lengthOf(settings.extraTime),
          })
        : t("This league allows no extra time in a running game."),
      t("The time to accept is limited only in your own pairings."),
    ]),
  correctOne: ({ status }: League) =>
    status === LeagueStatus.RUNNING ? t("Correct or extend one game") : t("Correct a result"),
  correct: t("Correct the result"),
  correctMeans: t(
    "This changes the places, and no score or rating. Equal places are a tie. You can undo it.",
  ),
  correctWarning: (league: League, { state }: LeaguePairing) => {
    if (state === LeaguePairingState.PLAYING) {
      return sentences([
        t(
          "This game is still being played. With a result set, it goes on as an ordinary game, and no longer counts for the league.",
        ),
        league.settings?.rated && t("It stays rated."),
      ]);
    }
    return (
      state === LeaguePairingState.INVITED &&
      t("This game hasn't been dealt. Setting a result cancels it.")
    );
  },
  noResult: t("Nobody scores"),
  placeOf: (name: string) => t("Place of {name}", { name }),
  setResult: t("Set the result"),
  corrected: t("The result has been set."),
  alreadySo: t("The pairing already had that result, so nothing has changed."),
  undo: t("Undo the correction"),
  undoMeans: ({ status }: League, { undoReopens }: LeaguePairing) =>
    undoReopens
      ? sentences([
          t(
            "The pairing is then still to be played: its running game counts again, or it gets a new one.",
          ),
          status === LeagueStatus.ENDED &&
            t("The league goes on, and has no winner until it ends again."),
        ])
      : t("The pairing gets the result that it would have without the correction."),
  undoNow: t("Undo it"),
  undone: t("The correction has been undone."),
  tooLateToUndo: t(
    "The next season has been created, so this pairing can no longer be played. You can still set another result.",
  ),
  cancel: t("Cancel the league"),
  cancelMeans: (league: League) =>
    sentences([
      league.status === LeagueStatus.FORMING
        ? t("It will never start. Those who have joined are told.")
        : sentences([
            t("It stops for good, with no winner. Games that aren't dealt are cancelled."),
            ordinaryGame(league),
          ]),
      league.settings?.repeat && t("No more seasons follow."),
    ]),
  cancelNow: t("Cancel it for good"),
  cancelled: t("The league has been cancelled."),
  reason: t("Reason"),
  reasonHelp: t("It goes into the league's history, for all to read."),
  nextSeason: t("Set up the next season"),
  nextSeasonMeans: t(
    "Those who played to the end are invited, and only those who join are paired. If you played to the end, you are in at once.",
  ),
  createNextSeason: t("Create it and invite the players"),
}));
