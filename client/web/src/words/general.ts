/** The files in this folder hold all of the page's own wording. These are the words of every screen. */

export const general = {
  navigation: "Main",
  places: {
    games: "My games",
    new: "New game",
    lobby: "Lobby",
    leagues: "Leagues",
    history: "History",
    account: "Account",
  },
  rules: "How to play",
  scorer: "Score a real table",
  replay: "Replay",
  players: "Players",
  more: "Show more",
  loading: "Loading…",
  tryAgain: "Try again",
  frontPage: "Go to the front page",
  close: "Close",
  notice: "A notice from whoever runs this server",
  closeNotice: "Close the notice",
  contact: (contact: string) => `To reach whoever runs this server: ${contact}`,
  rated: "Rated",
  offline: "Offline. Reconnecting by itself…",
  unreachable: "The server can't be reached. Check your connection, and try again.",
  broken: "Something went wrong in this page. Your games are safe. Reload it to go on.",
  missingChunk:
    "This screen couldn't be fetched. The connection may be down, or the server has just been upgraded. Your games are safe.",
  notFound: "No such page",
  notFoundHelp:
    "There is nothing at this address. If you followed a link, it may have been cut short.",
  copy: "Copy",
  copyWhat: (what: string) => `Copy: ${what}`,
  copied: "Copied.",
  copyByHand: "It is selected. Copy it from your browser's menu.",
  share: "Share…",
  qrCode: "A QR code of the link",
  onlyThisComputer:
    "This link works only on this computer. To let other devices in, run the server with --web 0.0.0.0:8050, and open this page by the computer's address on the network.",
};

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

export function listed(parts: string[]): string {
  return new Intl.ListFormat("en-GB").format(parts);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
