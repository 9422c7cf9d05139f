import { timestampDate } from "@bufbuild/protobuf/wkt";

import { type GameView, Step } from "../gen/arboretum/v1/game_pb";
import { Verdict, type Verification } from "../gen/arboretum/v1/records_pb";
import type { Replay, Replay_Viewer } from "../gen/arboretum/v1/replays_pb";
import { Origin } from "../gen/arboretum/v1/setup_pb";
import type { Position } from "../replay/positions";
import { dotted, inPoints, listed, sentences } from "./general";
import { t, tIn, worded } from "./language";
import { seatName } from "./table";
import { day } from "./time";

const ORIGINS: Partial<Record<Origin, string>> = worded(() => ({
  [Origin.FAIR]: t("Shuffled deal"),
  [Origin.SEEDED]: t("Seeded deal"),
  [Origin.IMPORTED]: t("From a record"),
}));
const TASKS: Partial<Record<Step, string>> = worded(() => ({
  [Step.FIRST_DRAW]: t("Next: first draw"),
  [Step.SECOND_DRAW]: t("Next: second draw"),
  [Step.PLANT]: t("Next: plant"),
  [Step.DISCARD]: t("Next: discard"),
}));

export const replay = worded(() => ({
  name: t("Replay"),
  title: (game: GameView) => listed(game.seats.map(({ seat }) => seatName(game, seat))),
  seenAs: t("Seen as"),
  viewer: ({ open, seat }: Replay_Viewer, game: GameView) =>
    open ? t("All hands open") : seat ? seatName(game, seat) : t("A spectator"),
  mistyped: t("The link names no viewer of this game, so you see it as a spectator."),
  secret: (game: GameView, seats: number[]) =>
    t("This page shows the cards of {names}. Keep it from the other players until the game ends.", {
      names: listed(seats.map((seat) => seatName(game, seat))),
    }),
  caption: t("What happened"),
  stopped: (headline: string) => `${headline}.`,
  why: t("Why?"),
  controls: t("Replay controls"),
  turn: (number: number) => (number ? t("Turn {number}", { number }) : t("The deal")),
  when: (turn: number, last: number) =>
    turn ? t("Turn {turn} of {last}", { turn, last }) : t("The deal"),
  stage: ({ game, action, mover }: Position) => {
    if (game.result) return t("The end");
    if (action) return TASKS[game.turn?.step ?? Step.UNSPECIFIED] ?? "";
    return mover
      ? seatName(game, mover)
      : t("{name} starts", { name: seatName(game, game.turn?.seat ?? 0) });
  },
  slider: t("Turn"),
  previousTurn: t("Previous turn"),
  previousAction: t("Previous action"),
  nextAction: t("Next action"),
  nextTurn: t("Next turn"),
  play: t("Play it through"),
  pause: t("Pause"),
  total: (points: number, final: boolean) =>
    final ? inPoints(points) : t("{points} so far", { points }),
  handOf: (name: string) => t("{name}'s hand", { name }),
  panels: t("What to show"),
  tabs: {
    table: tIn("a replay's tab", "Table"),
    turns: t("Turns"),
    review: t("Review"),
    score: tIn("a replay's tab", "Score"),
    piles: t("Piles"),
    about: t("About"),
  },
  scoreByTurn: t("Score by turn"),
  chart: (title: string) => t("A chart: {title}", { title }),
  counting: ({ open, seat }: Replay_Viewer, game: GameView) => {
    if (open) return t("Points if the game had ended there, counting every hand.");
    const name = seatName(game, seat);
    return seat
      ? t("Points if the game had ended there, counting only the cards that {name} could see.", {
          name,
        })
      : t("Points if the game had ended there, counting only the cards that everyone could see.");
  },
  everyTurn: t("Every turn"),
  pilesHelp: t("Each discard pile, from the top down. Anyone may look through them."),
  emptyPile: t("Empty"),
  scoredAtTheEnd: t("The score sheet comes at the end of the game, when every hand is shown."),
  toTheEnd: t("Go to the end"),
  howScored: t(
    "A path is a line of neighbouring trees whose numbers rise, and which begins and ends with one species. Only the player whose cards of that species in hand add up to most may score it.",
  ),
  facts: ({ game, startTime }: Replay) => {
    const { parentGameId: parent, parentTurn: turn = 0, origin, options } = game?.setup ?? {};
    return dotted([
      game?.id && t("Game {id}", { id: game.id }),
      startTime && day(timestampDate(startTime)),
      parent
        ? t("Forked from {parent} after turn {turn}", { parent, turn })
        : ORIGINS[origin ?? Origin.UNSPECIFIED],
      game?.setup?.pairing?.title,
      game?.setup?.rated && t("Rated"),
      !options?.oneCancelsEight && t("A 1 doesn't cancel an 8"),
      options?.openingDiscards && t("Opening discards"),
    ]);
  },
  download: t("Download the record"),
  fileName: (id = "") => `arboretum-${id || "game"}.txt`,
  verification: ({ verdict, reason, line }: Verification) => {
    if (verdict === Verdict.FAILED)
      return t("The shuffle does not check out. Line {line}: {reason}", { line, reason });
    return sentences([
      t("Every move of this record follows the rules."),
      verdict === Verdict.FAIR
        ? t("Every card follows from its seed and the players' random values.")
        : t("It has no shuffle to check: {reason}.", { reason }),
    ]);
  },
  species: t("The species"),
  notDealt: t("The cards haven't been dealt yet."),
  help: [
    t(
      "An outline or a dot marks the cards that moved. At the end, each scored path runs from a dot to a ring.",
    ),
    t("The left and right arrow keys step by a turn, and with Shift by an action."),
    t("A record's comments can give cards away, so they show only with all hands open."),
    t("Arboretum is Dan Cassar's game. This page is unofficial, and its art is its own."),
  ],
}));

export const replayScreen = worded(() => ({
  back: t("Back to the result"),
  neverDealt: t("This game was never dealt, so there is nothing to replay."),
  running: t("This game is still being played. Its replay opens when it has ended."),
  toGame: t("Go to the game"),
}));

export const sharing = worded(() => ({
  open: t("Share"),
  title: t("Share this replay"),
  link: t("Link to the replay"),
  message: t("Have a look at this game of Arboretum."),
  isPublic: t("This game is public. Anyone who has the link can replay it, with no account."),
  isForMembers: (hasSecret: boolean) =>
    sentences([
      t("Anyone who has an account here can replay this game."),
      hasSecret && t("Your link opens it for others too."),
    ]),
  isPrivate: t(
    "This game is private. A link lets whoever has it see every hand and the reviews, with no account. The chat and notes stay private.",
  ),
  opensAt: (turn: number) =>
    turn ? t("The link opens on turn {turn}.", { turn }) : t("The link opens on the deal."),
  gone: t("That link has been withdrawn, so it wasn't passed on."),
  make: t("Make a link"),
  withdraw: t("Withdraw my link"),
  withdrawHelp: t(
    "That also ends any link with your comments, and the one in any email that told you the result.",
  ),
  withdrawMailed: t("Withdraw emailed links"),
  withdrawMailedHelp: t(
    "If an email told you the result, its link opens this game until you withdraw it. That also ends any link with your comments.",
  ),
  withdrawn: t("Your links to this game no longer open it."),
}));

export const forking = worded(() => ({
  open: t("Play on from here"),
  title: (turn: number) =>
    turn ? t("Play on after turn {turn}", { turn }) : t("Play on from the deal"),
  help: t("This starts a new game from that position. The finished one stays as it is."),
  seat: t("Your seat"),
  instead: (name: string) => t("In place of {name}", { name }),
  nameOf: (name: string) => t("Who plays for {name}", { name }),
  reshuffle: t("Shuffle the rest of the deck"),
  reshuffleHelp: t("Otherwise the cards come in the order that this replay shows."),
  start: t("Play on"),
  needsName: t("Choose a name first. You need no password."),
  goOn: t("Go on"),
}));

export const records = worded(() => ({
  help: t(
    "A record is the text of a whole game, as downloaded from a replay or sent with a result. It is checked move by move, and isn't stored.",
  ),
  file: t("Choose its file"),
  text: t("Or paste its text"),
  submit: t("Open"),
  another: t("Open another record"),
  tooLarge: t("That file is too large to be a record."),
  keep: t("Save it to my history"),
  keepToReview: t("Only a saved game can be reviewed."),
}));
