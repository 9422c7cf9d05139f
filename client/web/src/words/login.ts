import { Registration } from "../gen/arboretum/v1/server_service_pb";
import { listed, sentences } from "./general";
import { t, worded } from "./language";

export const login = worded(() => ({
  headline: t("Grow the finest path of trees"),
  pitch: t("Arboretum is a card game for two to four. Play it in twenty minutes, or a turn a day."),
  credit: t(
    "An unofficial edition of Dan Cassar's game, with our own drawings. If you like it, buy the cards.",
  ),
  whoAreYou: t("First, a name"),
  needsName: t("That is all it takes: no password, and no email address."),
  name: t("Your name"),
  nameHelp: t("It is what the other players see."),
  nameOrSuggestion: (name: string) => t("Leave it empty to play as {name}.", { name }),
  nameParts: [
    // Translators: A suggested name joins a word of this list to one of the next. Use any words that fit together, with spaces between.
    t("Mossy Leafy Sunny Misty Golden Quiet Rowan Windy Amber Wild"),
    // Translators: The second halves of suggested names.
    t("Acorn Sapling Wren Fern Grove Catkin Robin Twig Bough Finch"),
  ].map((choices) => choices.split(" ")),
  playBot: t("Learn by playing a bot"),
  inviteFriend: t("Invite a friend"),
  goOn: t("Go on"),
  logIn: t("Log in"),
  haveAccount: t("I already play here: log in"),
  noPasswords: t("There are no passwords here. You log in with a code that works once."),
  code: t("Code"),
  mailMe: t("Email me a code"),
  mailed: (name: string) =>
    t("If {name} has a confirmed address, a code is on its way there.", { name }),
  whereCodes: t("Where to get a code"),
  codeFromDevice: t("On a device where you are logged in, open Account, and then Devices."),
  codeFromTerminal: t("In a terminal where you are logged in, run “arboretum link”."),
  codeByMail: t("If you gave us your address, type your name above and have one emailed."),
  codeFromOperator: (contact: string) =>
    contact
      ? t("Whoever runs this server can make one for you: {contact}", { contact })
      : t("Whoever runs this server can make one for you."),
  asWhom: (name: string) => t("Log in as {name}?", { name }),
  logInAs: (name: string) => t("Log in as {name}", { name }),
  onlyIfYours: t("Go on only if this is your own account, and you asked for this link."),
  already: (name: string) => t("This browser is already logged in as {name}.", { name }),
  myGames: t("Go to my games"),
  stay: (name: string) => t("Stay logged in as {name}", { name }),
  otherWays: t("Other ways to log in"),
  replaces: (name: string, wayBack: boolean) =>
    sentences([
      t("This logs {name} out of this browser.", { name }),
      wayBack
        ? t("You can log in as them again with a code.")
        : t(
            "{name} may have no other way in, and would then lose their games for good. Add a device or an email address to that account first.",
            { name },
          ),
    ]),
  revoked: t("This browser has been logged out. Log in again to get back to your games."),
  disabled: t("Whoever runs this server has disabled your account."),
  noCookies: t(
    "This browser refuses the cookie that keeps you logged in. Allow cookies for this site, and reload.",
  ),
  privateTitle: t("This server is private"),
  privateServer: t(
    "It lets in only the browser that it opens. Run “arboretum web” again, and use the link that it prints.",
  ),
  device: (browser = t("A browser"), system?: string) =>
    system ? t("{browser} on {system}", { browser, system }) : browser,
}));

export const admission = worded(() => ({
  title: (server: string) => (server ? t("Join {server}", { server }) : t("Join this server")),
  membersOnly: t("Log in, or register"),
  how: (mode: Registration) =>
    mode === Registration.MEMBERS
      ? t(
          "To play here, you need an invitation to a game from a member, or a registration code. If you were sent a link, open it.",
        )
      : t("To play here, you need a registration code."),
  whomToAsk: (contact: string) =>
    contact
      ? t("For a code, ask whoever runs this server: {contact}", { contact })
      : t("For a code, ask whoever runs this server."),
  code: t("Registration code"),
  codeHelp: t("Or paste the whole link."),
  register: t("Make my account"),
  already: (name: string) =>
    t(
      "This browser is already logged in as {name}, so you need no code. This link is for making a new account.",
      { name },
    ),
}));

export const invitation = worded(() => ({
  plain: t("An invitation"),
  title: (host: string) => t("{host} invites you to play", { host }),
  table: (players: number, names: string[]) =>
    t(
      "A game of Arboretum, the tree-planting card game, for {players, plural, one {# player} other {# players}}. You would join {names}.",
      { players, names: listed(names) },
    ),
  address: t("Your email address (optional)"),
  addressHelp: t("To get your turns by email, and to recover your account if you lose your login."),
  codeSent: (address: string) =>
    t("A code is on its way to {address}. Press the link in that email to confirm the address.", {
      address,
    }),
  addressRefused: (why: string) =>
    t("You have your seat, but no address yet. {why} You can add one under Account.", { why }),
  accept: t("Take my seat"),
  acceptAs: (name: string) => t("Take my seat as {name}", { name }),
  used: t("This invitation has been used"),
  cancelled: t("This game was cancelled"),
  askAgain: (host: string) =>
    t("There is no seat left to take. Ask {host} for a new link, or start a game of your own.", {
      host,
    }),
}));
