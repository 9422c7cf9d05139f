import { Registration } from "../gen/arboretum/v1/server_service_pb";
import { listed } from "./general";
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
  toGoOn: t("Log in to go on"),
  newHere: t("I am new here"),
  onlySpaces: t("A name can't be only spaces. Type 2 to 20 letters or digits."),
  deleted: t("Your account has been deleted."),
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
  addressHelp: t("Without one, no email will tell you when it is your turn."),
  noMail: t("No email will tell you when it is your turn, until you add an address."),
  expires: (moment: string) => t("The invitation expires on {moment}.", { moment }),
  forAccount: t("This was sent to an address that has an account here. Log in to take your seat."),
  passedOn: t("It was passed on to me, and I am new here"),
  decline: t("Decline"),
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
  askAgain: (host?: string) =>
    host
      ? t(
          "There is no seat left to take. Ask {host} for a new link, or start a game of your own.",
          {
            host,
          },
        )
      : t("There is no seat left to take. You can start a game of your own."),
}));
