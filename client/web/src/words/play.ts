import type { Phase } from "../game/draft";
import { type GameView, type SeatView, Step } from "../gen/arboretum/v1/game_pb";
import { Guest, type Setup } from "../gen/arboretum/v1/setup_pb";
import { cardNamed } from "../table/cards";
import { listed, sentences } from "./general";
import { t, tIn, worded } from "./language";
import { cardInFull, seatName } from "./table";

/** What to do now. */
export function prompt(game: GameView, phase: Phase, picked = ""): string {
  switch (phase) {
    case "draw":
      if (game.turn?.step === Step.SECOND_DRAW) return t("Draw your second card");
      return game.seats.some((seat) => seat.pile.length)
        ? t("Draw from the deck or a pile")
        : t("Draw a card from the deck");
    case "pick":
      return t("Choose a card to plant");
    case "place":
      return t("Choose a place for {card}", { card: cardInFull(cardNamed(picked)) });
    case "discard":
      return t("Choose a card to discard");
    case "confirm":
      return t("End your turn?");
    case "wait": {
      const mover = game.seats[(game.turn?.seat ?? 0) - 1];
      const name = seatName(game, mover?.seat ?? 0);
      if (game.deadline?.overdue) return t("{name} is out of time", { name });
      if (mover?.player?.botLevel || mover?.left)
        return mover.left ? t("A bot is thinking…") : t("{name} is thinking…", { name });
      return game.viewerSeat ? play.waitingFor(name) : t("Watching: {name} to move", { name });
    }
  }
}

/** By the step from the tree to the cell. */
function beside(step: string, card: string): string | undefined {
  return {
    "1,0": t("right of {card}", { card }),
    "-1,0": t("left of {card}", { card }),
    "0,1": t("below {card}", { card }),
    "0,-1": t("above {card}", { card }),
  }[step];
}

function adds(points: number): string {
  return t("adds {points, plural, one {# point} other {# points}}", { points });
}

export const play = worded(() => ({
  game: t("Game"),
  title: (game: GameView) => listed(game.seats.map(({ seat }) => seatName(game, seat))),
  yourTurn: t("Your turn"),
  waitingFor: (name: string) => t("Waiting for {name}", { name }),
  turn: (number: number, last: boolean) =>
    last ? t("The last turn") : t("Turn {number}", { number }),
  stakes: (setup?: Setup) => [setup?.pairing && t("league"), setup?.rated && t("rated")],
  adds: (gain: number) => adds(gain),
  sending: (action: string) =>
    action.startsWith("draw") ? t("Drawing…") : t("Sending your turn…"),
  undo: t("Undo"),
  confirm: t("Confirm"),
  plantAt: (cell: string, trees: [step: string, card: string][], gain: number) =>
    [
      t("Plant at {cell}", { cell }),
      ...trees.flatMap(([step, card]) => beside(step, card) ?? []),
      ...(gain ? [adds(gain)] : []),
    ].join(", "),
  takeBack: (card: string, cell: string) => t("Take back {card} from {cell}", { card, cell }),
  movedOn: t("That move wasn't played: the game had already moved on, perhaps from another tab."),
  historyChanged: t("The server has lost the last moves of this game. This is how it stands now."),
  story: t("What happened"),
  sinceYourTurn: t("Since your last turn"),
  did: {
    drew: tIn("before a card", "drew"),
    planted: tIn("before a card", "planted"),
    discarded: tIn("before a card", "discarded"),
  },
  skip: t("Skip"),
  drawTwo: t("Draw two"),
  drawTwoInFull: t("Draw two from the deck"),
  aside: t("What happened, and chat"),
  cards: t("Cards"),
  hint: t("Hint"),
  sumsHelp: t("At the end, the highest sum in hand wins the right to score that species."),
  unknown: (cards: number) => t("{cards, plural, one {# unknown} other {# unknown}}", { cards }),
  pileTopFirst: t("Pile, top first"),
  empty: t("empty"),
  pathOf: (species: string) => t("{species} path", { species }),
  usualRules: t("The rules are the usual ones."),
  fairDeal: t("The deal is fair: each player's browser or terminal adds to the shuffle."),
  nextGame: (number: number) => t("Next game ({number})", { number }),
  rematch: t("Rematch"),
  review: t("Review my play"),
  moreActions: t("More"),
  passTo: (seat: number) => t("Pass the device to seat {seat}", { seat }),
  endsVacation: t("You are on vacation. A move ends it, and starts all your clocks again."),
  lookAway: (seat: number) => t("Everyone but seat {seat} should look away.", { seat }),
  showHand: (seat: number) => t("Show seat {seat}'s hand", { seat }),
}));

export const menu = worded(() => ({
  title: t("Game menu"),
  about: (id: string) => t("Game {id}", { id }),
  watchers: t("Any player on this server can watch it, without seeing a hand."),
  link: t("Link to this game"),
  time: t("Give time, or claim"),
  decide: t("Decide"),
  noDeadline: t("No opponent is playing against a deadline just now."),
  clockOf: (name: string) => t("{name}'s clock:", { name }),
  howMuch: t("Extra time"),
  usualGift: (hasClock: boolean) => (hasClock ? t("The length of a turn") : t("A week")),
  give: t("Give more time"),
  claimMeans: (name: string) =>
    t("Or claim the timeout. {name} then leaves the game, and ranks last.", { name }),
  claim: t("Claim the timeout"),
  resign: t("Resign"),
  resignTitle: t("Resign this game?"),
  resignMeans: t(
    "You will rank last, and can't come back. If enough players remain, a bot plays your seat on.",
  ),
  playOn: t("Play on"),
}));

export const callOff = worded(() => ({
  entry: t("Call the game off"),
  title: t("Call this game off?"),
  means: t(
    "If every player agrees, the game ends with no result. Clocks run on meanwhile. The offer lapses when somebody who hasn't agreed finishes a turn.",
  ),
  meansAlone: t("The game ends at once, with no result."),
  inLeague: t("Nobody then scores for it in the league."),
  stands: (game: GameView, agreed: boolean) => {
    const names = game.callOffSeats.map((seat) => seatName(game, seat));
    if (agreed) return t("You want to call the game off. Waiting for an answer.");
    return t(
      "{players, plural, one {{names} offers} other {{names} offer}} to call the game off, with no result.",
      { names: listed(names), players: names.length },
    );
  },
  answer: t("Answer"),
  change: t("Withdraw…"),
  offer: t("Offer to call it off"),
  agree: t("Call it off"),
  decline: t("Decline, and play on"),
  withdraw: t("Withdraw, and play on"),
  notNow: t("Only the players of a running game can call it off."),
}));

function movesAskedBack(game: GameView): string {
  return listed(
    (game.takeback?.moves ?? []).flatMap(({ kind }) => {
      if (kind.case !== "drew" && kind.case !== "planted" && kind.case !== "discarded") return [];
      const card = cardInFull(kind.value.card);
      return {
        drew: t("drawing {card}", { card }),
        planted: t("planting {card}", { card }),
        discarded: t("discarding {card}", { card }),
      }[kind.case];
    }),
  );
}

export const takeBack = worded(() => ({
  entry: t("Take my turn back"),
  title: t("Take the turn back?"),
  means: t(
    "Your turn goes back to just after its last draw from the deck, or to its start if it had none. Everyone knows the cards that return to your hand.",
  ),
  needsOthers: t("Every other player must agree. The request lapses as soon as anybody moves."),
  yourClock: t("Your clock goes on with the time that it had left."),
  agreeingMeans: t(
    "Once everyone has agreed, they play that part of the turn again. Clocks run on meanwhile, and any move ends the request.",
  ),
  stands: (game: GameView, asks: boolean, awaited: boolean) => {
    const asker = seatName(game, game.takeback?.seat ?? 0);
    const others = listed(game.takeback?.awaitedSeats.map((seat) => seatName(game, seat)) ?? []);
    if (asks) return t("You asked to take your turn back. Waiting for {others}.", { others });
    if (awaited) return t("{asker} asks to take their turn back.", { asker });
    return t("{asker} asks to take their turn back. Waiting for {others}.", { asker, others });
  },
  inFull: (game: GameView, asks: boolean) => {
    const [asker, moves] = [seatName(game, game.takeback?.seat ?? 0), movesAskedBack(game)];
    return asks
      ? t("You asked to take back {moves}.", { moves })
      : t("{asker} asks to take back {moves}.", { asker, moves });
  },
  answer: t("Answer"),
  change: t("Withdraw…"),
  ask: t("Ask to take it back"),
  takeBack: t("Take it back"),
  agree: t("Agree"),
  decline: t("Decline"),
  withdraw: t("Withdraw my request"),
  notNow: t("No turn can be taken back just now."),
}));

export const chat = worded(() => ({
  title: t("Chat"),
  open: (unread: number) => (unread ? t("Chat ({unread} new)", { unread }) : t("Chat")),
  messages: t("Messages"),
  none: t("No messages yet. Only the game's players can read the chat."),
  message: t("Say something"),
  send: t("Send"),
}));

export const notes = worded(() => ({
  title: t("My notes"),
  onlyYou: t("Only you can read these."),
  saved: t("Saved."),
  merged: t("Saved, together with your changes from another device."),
  saving: t("Saving…"),
}));

export const waiting = worded(() => ({
  title: t("Waiting for players"),
  gameOf: (host: string) => t("{host}'s game", { host }),
  nobody: (guest: Guest) => (guest ? t("A guest") : t("Anyone")),
  state: (seat: SeatView) => {
    if (seat.player) return t("seated");
    if (seat.guest === Guest.BY_LINK) return t("by the link");
    if (seat.guest === Guest.BY_MAIL) return t("invited by email");
    return seat.invited ? t("invited") : t("from the lobby");
  },
  startsWhenFull: t(
    "The game starts as soon as every seat is taken. You can leave this page meanwhile.",
  ),
  sendLink: (seats: number, admits: boolean) =>
    sentences([
      t(
        "Send this link to {seats, plural, one {your friend} other {# friends}}, or let them scan the code.",
        { seats },
      ),
      admits && t("They need no account."),
    ]),
  expires: (moment: string) =>
    t("The invitation expires on {moment}, if it isn't accepted.", { moment }),
  link: t("Invitation link"),
  message: t("Come and play Arboretum with me."),
  cancel: t("Cancel the game"),
  leave: t("Give up my seat"),
  decline: t("Decline"),
  ofLeague: t("A league game"),
  declineTitle: t("Give up this game?"),
  walkover: t("In a league, that counts as a loss by walkover. You stay in the league."),
  notNow: t("Not now"),
  giveWalkover: t("Lose by walkover"),
  cancelMeans: t("The game is cancelled for everyone, and its invitations stop working."),
  leaveMeans: t("You give up your seat. If nobody else can take it, the game is cancelled."),
  yesCancel: t("Yes, cancel the game"),
  yesLeave: t("Yes, give up my seat"),
  yesDecline: t("Yes, decline"),
  nothingToDecline: t("You have no seat or invitation here that waits for the deal."),
}));
