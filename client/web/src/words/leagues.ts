import { type Duration, durationMs, timestampDate } from "@bufbuild/protobuf/wkt";

import {
  type League,
  LeagueFormat,
  LeagueMembership as Membership,
  type LeagueSettings,
  LeagueStatus as Status,
} from "../gen/arboretum/v1/leagues_pb";
import { dotted, listed, sentences } from "./general";
import { t, tIn, worded } from "./language";
import { length, moment } from "./time";

export const lengthOf = (time?: Duration) => length(time ? durationMs(time) : 0);

/** The server names no more of a league's winners. */
const MOST_NAMED = 10;

function format(settings?: LeagueSettings): string {
  if (settings?.format === LeagueFormat.SWISS) return t("Swiss");
  return settings?.doubleRoundRobin ? t("Double round robin") : t("Round robin");
}

function schedule(settings: LeagueSettings | undefined, drawnRounds: number): string {
  const { tableSize: seats = 2, gamesAtOnce: games = 0, rounds = 0 } = settings ?? {};
  if (settings?.format !== LeagueFormat.SWISS) {
    return t(
      "{format} at tables of {seats}, with up to {games, plural, one {# game} other {# games}} at a time.",
      { format: format(settings), seats, games },
    );
  }
  return drawnRounds || rounds
    ? t("Swiss at tables of {seats}, in {rounds, plural, one {# round} other {# rounds}}.", {
        seats,
        rounds: drawnRounds || rounds,
      })
    : t("Swiss at tables of {seats}.", { seats });
}

export const leagueList = worded(() => ({
  none: t(
    "There is no league here yet. In a league the server pairs the players, invites them to their games and keeps the standings.",
  ),
  mine: t("My leagues"),
  open: t("Open to join"),
  started: t("Under way, and finished"),
  create: t("New league"),
  part: ({ membership, status }: League) =>
    membership === Membership.INVITED && status === Status.FORMING && t("You are invited"),
}));

export const newLeague = worded(() => ({
  title: t("New league"),
  create: t("Create the league"),
  name: t("Name of the league"),
  about: t("Description (optional)"),
  aboutHelp: t("It is shown on the league's page, and in its invitations."),
  start: t("The league starts"),
  starts: {
    byHand: t("When I start it"),
    onDate: t("On a date"),
    whenAnswered: t("Once all have answered"),
  },
  date: t("Date and time"),
  dateHelp: t("In your own time zone. With too few players by then, it waits for you."),
  format: t("Format"),
  formats: [
    [LeagueFormat.ROUND_ROBIN, t("Round robin")],
    [LeagueFormat.SWISS, t("Swiss")],
  ] as [LeagueFormat, string][],
  roundRobinHelp: t("Everybody meets everybody. For up to 64 players."),
  swissHelp: t("In each round, players meet others with about as many points. For up to 1,000."),
  tableSize: t("At each table"),
  clockHelp: t("A late player is timed out at once."),
  repeat: t("Time between the starts of seasons"),
  noRepeat: t("No season follows by itself"),
  repeatHelp: t("That makes it a ladder. Its players stay in it, and others can join at any time."),
  botsOnly: t("For bots only"),
  botsOnlyHelp: t("Only accounts that are marked as bots can join."),
  bots: t("The server's bots that play"),
  botsHelp: t("A league with bots is never rated."),
  playing: t("I play too"),
  private: t("By invitation"),
  privateHelp: t("Only those whom you invite, or who have its link, can see it and join."),
  ratedHelp: (byInvitation: boolean) =>
    byInvitation
      ? t(
          "Its games are private, so they move only the rating that each player sees of themselves.",
        )
      : t("Its games change the players' ratings."),
  rounds: t("Rounds"),
  roundsHelp: t("Leave it empty to let the number of players decide."),
  double: t("Double round robin"),
  doubleHelp: t("The whole schedule is played twice."),
  gamesAtOnce: t("Games that a player has at a time"),
  timeToAccept: t("Time to accept a pairing"),
  timeToAcceptHelp: t("Whoever misses it loses by walkover."),
  oneTurn: t("The length of a turn"),
  extraTime: t("Extra time for a game"),
  extraTimeHelp: t("The most that its players and you can add to one game, in all."),
  threeTurns: t("The length of three turns"),
  noTime: t("No time at all"),
  vacationLimit: t("A vacation can hold up a game for"),
}));

const PARTS: Partial<Record<Membership, string>> = worded(() => ({
  [Membership.WITHDRAWN]: t("You have left this league."),
  [Membership.REMOVED]: t("The organiser has removed you from this league."),
  [Membership.ABSENT]: t("You were withdrawn from this league, for missing two pairings in a row."),
}));

export const league = worded(() => ({
  name: t("League"),
  parts: t("Parts of the league"),
  tabs: {
    "": t("Standings"),
    table: t("Cross table"),
    games: tIn("a league's tab", "Games"),
    record: tIn("a league's tab", "History"),
  },
  entries: t("Players"),
  progress: (it: League) => {
    const players = t("{players, plural, one {# player} other {# players}}", {
      players: it.players,
    });
    if (it.status === Status.FORMING) {
      return dotted([
        it.startTime
          ? t("Starts {time}", { time: moment(timestampDate(it.startTime)) })
          : t("Not started"),
        t("{players, plural, one {# player} other {# players}} so far", { players: it.players }),
      ]);
    }
    if (it.status === Status.CANCELLED) return t("Cancelled, with no winner");
    if (it.status === Status.ENDED) {
      const names = listed(it.winners.map((each) => each.name));
      return dotted([
        names
          ? t("Won by {names}", { names, winners: it.winners.length })
          : t("Ended with no winner"),
        players,
      ]);
    }
    if (it.settings?.format === LeagueFormat.SWISS) {
      return dotted([
        t("Round {round} of {rounds}", { round: it.round || 1, rounds: it.rounds }),
        players,
      ]);
    }
    const counts = { settled: it.settledPairings, pairings: it.pairings };
    return dotted([
      t("{settled} of {pairings, plural, one {# pairing} other {# pairings}} settled", counts),
      players,
    ]);
  },
  part: ({ membership, status, organising, inNextSeason }: League) => {
    if (inNextSeason && membership !== Membership.PLAYING)
      return t("You are entered for the next season.");
    return membership === Membership.PLAYING && status === Status.FORMING && !organising
      ? t("You are in. Once the league starts, your pairings arrive as invitations.")
      : PARTS[membership];
  },
  howItStarts: ({ startTime, startsWhenAnswered, startMissed, organising, settings }: League) =>
    sentences([
      startTime && t("It starts by itself on {time}.", { time: moment(timestampDate(startTime)) }),
      startsWhenAnswered && t("It starts by itself as soon as every invitation has been answered."),
      startMissed &&
        settings?.repeat &&
        t("It has too few players, and starts as soon as enough have joined."),
      startMissed &&
        !settings?.repeat &&
        (organising
          ? t(
              "It had too few players to start by itself. Once more have joined, start it yourself, or set a new date.",
            )
          : t("It had too few players to start by itself, and now waits for its organiser.")),
    ]),
  winners: ({ winners, settings }: League, mine: boolean) => {
    const names = listed(winners.map((each) => each.name));
    if (winners.length === 1 && settings?.repeat)
      return mine ? t("You win this season!") : t("{name} wins this season!", { name: names });
    if (winners.length === 1)
      return mine ? t("You win the league!") : t("{name} wins the league!", { name: names });
    if (mine) return t("You share first place!");
    return winners.length < MOST_NAMED
      ? t("{names} share first place!", { names })
      : t("Many players share first place!");
  },
  noWinner: t(
    "This league has no winner, since nobody who could win it has earned a point in a game.",
  ),
  join: t("Join the league"),
  onlyBotsJoin: t("This league is for bots. To enter yours, run this with its account:"),
  joinCommand: ({ id, secret, url }: League) => `arboretum league join ${secret ? url : id}`,
  joinMeans: ({ membership, organiser, organising, status }: League) => {
    if (status === Status.RUNNING) return t("Join now, and you play from the next season.");
    if (organising) return t("You organise this league, and aren't playing in it.");
    const name = organiser?.name ?? "";
    return sentences([
      membership === Membership.INVITED
        ? t("{name} invites you.", { name })
        : t("{name} is looking for players.", { name }),
      t("Once the league starts, your pairings arrive as invitations."),
    ]);
  },
  decline: t("Decline"),
  about: t("About this league"),
  summary: ({ settings }: League) => {
    const seats = settings?.tableSize ?? 2;
    const time = lengthOf(settings?.clock?.perTurn);
    return dotted([
      format(settings),
      seats > 2 && t("tables of {seats}", { seats }),
      t("{time} a turn", { time }),
      settings?.rated && t("rated"),
      settings?.botsOnly && t("for bots only"),
      settings?.repeat && t("ladder"),
      settings?.private && t("by invitation"),
    ]);
  },
  terms: ({ organiser, settings, rounds }: League) => {
    const name = organiser?.name ?? "";
    const [turn, accepting, time, extra] = [
      settings?.clock?.perTurn,
      settings?.timeToAccept,
      settings?.vacationLimit,
      settings?.extraTime,
    ].map(lengthOf);
    return [
      settings?.private
        ? t("Organised by {name}, by invitation.", { name })
        : t("Organised by {name}.", { name }),
      schedule(settings, rounds),
      settings?.rated && t("Its games are rated."),
      settings?.botsOnly && t("Only accounts that are marked as bots can join."),
      settings?.repeat &&
        t("Seasons follow by themselves, with at least {gap} between their starts.", {
          gap: lengthOf(settings.repeat),
        }),
      t("A turn may take {turn}, and accepting a game {accepting}. Whoever is late loses it.", {
        turn,
        accepting,
      }),
      settings?.clock?.skipWeekends && t("Clocks stand still on Saturday and Sunday."),
      settings?.extraTime?.seconds
        ? t("A game can be given at most {extra} of extra time.", { extra })
        : t("A game can't be given extra time."),
      settings?.vacationLimit?.seconds
        ? t("A vacation holds up a game for at most {time}.", { time })
        : t("A vacation doesn't hold up a game."),
      !settings?.options?.oneCancelsEight && t("A 1 doesn't cancel an 8."),
      settings?.options?.openingDiscards && t("Games begin with opening discards."),
      settings?.takebacks && t("A turn can be taken back, if the others agree."),
    ].filter((term) => typeof term === "string");
  },
  share: t("Share the link"),
  link: t("Link to the league"),
  linkMeans: ({ settings, status }: League, membersOnly: boolean) => {
    const forming = status === Status.FORMING;
    if (settings?.repeat && !(membersOnly && !settings.private))
      return t("Whoever has this link can see the ladder, and join at any time.");
    if (settings?.private) {
      return forming
        ? t(
            "This league is by invitation. Whoever has this link can see the league, and join until it starts.",
          )
        : t(
            "This league is by invitation. Whoever has this link can see the standings and replay the finished games, with no account.",
          );
    }
    if (membersOnly) return t("Anyone who has an account here can open it.");
    return forming
      ? t("Anyone can see the league, and join until it starts.")
      : t("Anyone can see the standings and replay the finished games, with no account.");
  },
  message: ({ title }: League) => t("{title}: an Arboretum league.", { title }),
  replace: t("Replace the link"),
  replaceMeans: t("The old link stops working. Players who have joined stay in the league."),
  replaced: t("The league has a new link."),
  askForLink: ({ organiser }: League) =>
    organiser?.deleted
      ? t("This league is by invitation.")
      : t("This league is by invitation. Ask {name} for its link.", { name: organiser?.name }),
  csv: t("Download as CSV"),
  pastSeasons: t("Past seasons"),
  season: (number: number) => t("Season {number}", { number }),
  seasonsWon: (wins: [string, number][]) =>
    t("Wins in these seasons: {winners}.", {
      winners: listed(wins.map(([name, count]) => `${name} (${count})`)),
    }),
  toCurrentSeason: t("Go to the current season"),
  toNextSeason: t("Go to the next season"),
  leave: t("Leave the league"),
  leaveTitle: t("Leave this league?"),
  leaveMeans: ({ status, settings, membership }: League) =>
    status === Status.FORMING || membership !== Membership.PLAYING
      ? status === Status.FORMING
        ? t("It hasn't started, so you lose nothing.")
        : t("You won't be in the next season, unless you join again.")
      : sentences([
          settings?.format === LeagueFormat.SWISS
            ? t("You lose any game of yours that isn't finished, and aren't paired again.")
            : t("You resign your running games in it, and lose your other pairings by walkover."),
          settings?.rated && t("A game that you give up after the deal lowers your rating."),
          settings?.repeat
            ? t("You won't be in the next season, unless you join again.")
            : t("Your results so far stand. You can't come back."),
        ]),
  report: t("Report this league"),
  reportMeans: t(
    "This sends the league's name, its description and the organiser's reasons to whoever runs this server. No other player is told.",
  ),
  leaveNow: t("Leave"),
  nothingToLeave: t("You aren't playing in this league."),
  when: (time: string, byOrganiser: boolean) =>
    dotted([time, byOrganiser && t("by the organiser")]),
}));
