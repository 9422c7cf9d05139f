import { durationMs } from "@bufbuild/protobuf/wkt";

import { Permission, type RunningClock, type Token } from "../gen/arboretum/v1/account_service_pb";
import { NoticeKind, type Notices } from "../gen/arboretum/v1/notice_service_pb";
import { Inviters } from "../gen/arboretum/v1/privacy_service_pb";
import { dotted, listed, sentences } from "./general";
import { t, tIn, worded } from "./language";
import { length } from "./time";

export const accountWords = worded(() => ({
  settings: {
    "/account/notices": t("Notifications and email"),
    "/account/devices": t("Devices"),
    "/account/privacy": t("Privacy and blocking"),
    "/account/profile": t("Listing and ratings"),
    "/account/vacation": t("Vacation"),
    "/account/name": t("Change my name"),
  },
  rename: t("Change my name"),
  renameHelp: t("All your games will show it, and it is the name to log in with."),
  oldName: (name: string) =>
    t(
      "For 30 days nobody else can take the name {name}, and you can take it back. After that it is free.",
      { name },
    ),
  profile: t("My profile"),
  server: t("This server"),
  ways: { "/account/logout": t("Log out"), "/account/delete": t("Delete my account") },
  otherZone: (zone: string) =>
    t("Your emails give deadlines in the time zone {zone}.", { zone: zone || "UTC" }),
  useZone: (zone: string) => t("Use {zone}", { zone }),
}));

export const privacyWords = worded(() => ({
  title: t("Privacy and blocking"),
  invitations: t("Invitations"),
  inviters: t("Who may invite me"),
  invitersHelp: t("The pairings of a league that you have joined always arrive."),
  inviterChoices: [
    [Inviters.ANYONE, t("Anyone")],
    [Inviters.OPPONENTS, t("Only people I have played")],
    [Inviters.NOBODY, t("Nobody")],
  ] as [Inviters, string][],
  saved: t("Saved."),
  blocked: t("Blocked players"),
  nobodyBlocked: t("You have blocked nobody."),
  blockWhom: t("Name of a player to block"),
  data: t("My data"),
  dataMeans: t("Get everything that this server holds about you, as one JSON file."),
  download: t("Download my data"),
  fileName: (name: string) => `arboretum-${name}.json`,
}));

export const vacation = worded(() => ({
  title: t("Vacation"),
  means: t(
    "While you are away, your clocks of a day or more stand still, as far as a league allows. A move against another person ends the vacation.",
  ),
  until: (moment: string) => t("You are away until {moment}.", { moment }),
  left: (days: number) =>
    t(
      "{days, plural, one {You have # day left this year.} other {You have # days left this year.}}",
      { days },
    ),
  booked: (from: string, until: string) =>
    t("Your vacation is booked from {from} until {until}.", { from, until }),
  notPaused: t("These clocks run during your vacation"),
  game: ({ opponents, pairing }: RunningClock) =>
    dotted([
      opponents.length ? t("Against {names}", { names: listed(opponents) }) : t("Against yourself"),
      pairing?.title,
    ]),
  runsFrom: (moment: string) => t("It isn't paused from {moment}.", { moment }),
  due: (moment: string) => t("Your deadline is {moment}.", { moment }),
  eachTurn: ({ clock }: RunningClock) =>
    t("When your turn comes, you have {time}.", {
      time: length(clock?.perTurn ? durationMs(clock.perTurn) : 0),
    }),
  days: t("Days"),
  firstDay: t("First day"),
  firstDayHelp: t("Leave it empty to begin now."),
  replacesBooking: t("Leave it empty to begin now. A date replaces your booking."),
  book: t("Book my vacation"),
  cancel: t("Cancel my booking"),
  begin: t("Begin my vacation"),
  end: t("End my vacation"),
}));

export const leaving = worded(() => ({
  logOut: t("Log out"),
  logOutAnyway: t("Log out, and lose this account"),
  canReturn: t(
    "Your games go on. To come back, use a passkey, or a code from an email or another device.",
  ),
  cantReturn: t(
    "This browser is the only way into your account. If you log out, you can't get back to your games, unless whoever runs this server gives you a code.",
  ),
  devices: t("Set up account recovery"),
  delete: t("Delete my account"),
  deleteMeans: t(
    "You leave every unfinished game. Your name, address, notes and logins are erased. The games that you played stay, without your name. Nobody can take the name for 30 days. This can't be undone.",
  ),
  typeName: (name: string) => t("To go on, type your name: {name}", { name }),
  deleteForGood: t("Delete it for good"),
}));

function labels(tokens: Token[]): string {
  return listed(
    tokens.map(({ label }) => (label ? t("“{label}”", { label }) : t("a token with no label"))),
  );
}

export const devices = worded(() => ({
  title: t("Devices"),
  unnamed: t("No label"),
  about: ({ current, scope, push }: Token, since: string) =>
    dotted([
      current && t("This browser"),
      scope && (scope.permission === Permission.READ ? t("May only read") : t("May only play")),
      push && t("gets notifications"),
      t("since {since}", { since }),
    ]),
  used: ({ current }: Token, moment: string) =>
    moment && !current ? t("Last used: {moment}", { moment }) : "",
  rename: t("Rename"),
  renameWhat: (label: string) => t("Rename {label}", { label }),
  name: tIn("of a device or a passkey", "Name"),
  save: t("Save"),
  revokeQuestion: (label: string) => t("Log out “{label}”?", { label }),
  revokeMeans: t("That device will have to log in again. Your games go on."),
  endsToken: t("The program that uses this token will stop working."),
  passkeysStay: t(
    "Your passkeys go on working. If that device is lost and holds one, remove it too.",
  ),
  revoke: t("Log out"),
  revokeWhat: (label: string) => t("Log out {label}", { label }),
  alsoEnds: (made: Token[]) =>
    t("Logging it out also ends {logins}, which it made.", { logins: labels(made) }),
  ended: (made: Token[]) => t("That also ended {logins}.", { logins: labels(made) }),
  add: t("Add a device"),
  byMail: t("Add an email address, for account recovery"),
  onlyHere: t("This server is private to this computer, so no other device can log in."),
  scan: (until: string) =>
    t(
      "Scan this with the other device, or open the link there. It works once, until {until}. Whoever uses it gets your account, so don't share it.",
      { until },
    ),
  link: t("Login link"),
  orType: (name: string) =>
    t("Or choose Log in there, and type the name {name} and this code:", { name }),
  orTerminal: t("In a terminal, run:"),
  command: t("Login command"),
}));

export const removing = worded(() => ({
  last: t(
    "This is your account's only means of recovery. Without it, you lose your games if this browser's data is cleared or this device is lost.",
  ),
  keep: t("Not now"),
}));

export const keeping = worded(() => ({
  title: t("Keep your account"),
  offer: (andNotices: boolean) =>
    andNotices
      ? t("Keep your account, and be told when it is your turn.")
      : t("Keep your account, so that you can't lose your games."),
  offerNotices: t("Be told when it is your turn."),
  setUp: t("Set up"),
  notNow: t("Not now"),
  why: t("So far, this browser is the only way into your account."),
  noAddress: t(
    "With an address, you can log in by email. Without one, no email tells you of your turn.",
  ),
  later: t("You can also do this later, under Account."),
}));

export const noticeWords = worded(() => ({
  title: t("Notifications and email"),
  kindNames: [
    [NoticeKind.TURN, t("It is my turn")],
    [NoticeKind.INVITATION, t("I am invited")],
    [NoticeKind.REMINDER, t("My time is running out")],
    [NoticeKind.OVERDUE, t("An opponent is out of time")],
    [NoticeKind.RESULT, t("A game has ended")],
  ] as [NoticeKind, string][],
}));

export function allOff(off: NoticeKind[]): boolean {
  return noticeWords.kindNames.every(([kind]) => off.includes(kind));
}

export const mail = worded(() => ({
  title: t("By email"),
  state: ({ mailAvailable, repliesAvailable, address, mailOff, mailFailure }: Notices) => {
    if (!mailAvailable) return t("This server sends no email.");
    const replies = repliesAvailable && t("You can play by answering.");
    if (!address)
      return sentences([
        t(
          "With an address you get your turns by email, and can recover your account if you lose your login.",
        ),
        replies,
      ]);
    if (mailFailure) return t("Nothing is sent to {address}.", { address });
    if (allOff(mailOff))
      return t("You get no emails. {address} is kept, and gets a code if you lose your login.", {
        address,
      });
    return mailOff.includes(NoticeKind.TURN)
      ? t(
          "Your turns aren't emailed. The other emails go to {address}, and so does a code if you lose your login.",
          { address },
        )
      : sentences([
          t("Your turns go to {address}, and so does a code if you lose your login.", { address }),
          replies,
        ]);
  },
  trouble: (reason: string, stopped: boolean) =>
    stopped
      ? t("Email has stopped: {reason} Confirm an address to start it again.", { reason })
      : t("An email didn't arrive: {reason}", { reason }),
  blocked: t(
    "The server's email provider is refusing messages to you. They are tried again, and your clocks stand still for up to five days.",
  ),
  address: t("Your address"),
  newAddress: t("Another address"),
  send: t("Email me a code"),
  code: (address: string) =>
    address
      ? t("The code that was emailed to {address}", { address })
      : t("The code that was emailed to you"),
  confirm: t("Confirm my address"),
  kinds: t("What to tell you by email"),
  stop: t("Stop all emails"),
  start: t("Send me emails again"),
  shared: (names: string[]) =>
    t("You already play here with this address, as {names}. Do you want a second account?", {
      names: listed(names),
    }),
  logInInstead: t("No, log in to the one that I have"),
  share: t("Yes, use the address here too"),
  remove: t("Remove my address"),
  removeQuestion: t("Remove your address?"),
  removeMeans: t(
    "No email will tell you when it is your turn, and no code to log in with can be emailed.",
  ),
}));

export const webhook = worded(() => ({
  title: t("To a webhook"),
  url: t("Webhook URL"),
  help: t("For Discord, Slack, ntfy or a program of your own. Leave it empty to remove it."),
  save: t("Save"),
  state: ({ webhookUrl, webhookFailure, webhookOff }: Notices) => {
    if (!webhookUrl) return t("None is set.");
    if (webhookFailure) return t("Posts to it have stopped. Save it to start them again.");
    return allOff(webhookOff)
      ? t("Nothing is posted to it, since every kind is switched off.")
      : t("Notifications are posted to it. They say what was played, and never show a hand.");
  },
  kinds: t("What to post"),
  signed: t("Posts in JSON are signed with this secret:"),
  secret: t("Webhook secret"),
}));
