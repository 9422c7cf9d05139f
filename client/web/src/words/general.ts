/** The files in this folder hold all of the page's own wording. These are the words of every screen. */

import { locale, t, worded } from "./language";

export const general = worded(() => ({
  navigation: t("Main"),
  places: {
    games: t("My games"),
    new: t("New game"),
    lobby: t("Lobby"),
    leagues: t("Leagues"),
    puzzles: t("Puzzles"),
    history: t("History"),
    account: t("Account"),
  },
  gamesNeeding: (needed: number) =>
    t("My games: {needed, plural, one {# needs} other {# need}} you", { needed }),
  rules: t("How to play"),
  scorer: t("Score a real table"),
  replay: t("Replay"),
  players: t("Players"),
  language: t("Language"),
  languageHelp: t("Of this page, and of your emails and notifications."),
  openRecord: t("Open a record"),
  more: t("Show more"),
  loading: t("Loading…"),
  tryAgain: t("Try again"),
  frontPage: t("Go to the front page"),
  close: t("Close"),
  notice: t("A notice from whoever runs this server"),
  closeNotice: t("Close the notice"),
  contact: (contact: string) => t("To reach whoever runs this server: {contact}", { contact }),
  rated: t("Rated"),
  offline: t("Offline. Reconnecting by itself…"),
  unreachable: t("The server can't be reached. Check your connection, and try again."),
  broken: t("Something went wrong in this page. Your games are safe. Reload it to go on."),
  missingChunk: t(
    "This screen couldn't be fetched. The connection may be down, or the server has just been upgraded. Your games are safe.",
  ),
  notFound: t("No such page"),
  notFoundHelp: t(
    "There is nothing at this address. If you followed a link, it may have been cut short.",
  ),
  copy: t("Copy"),
  copyWhat: (what: string) => t("Copy: {what}", { what }),
  copied: t("Copied."),
  copyByHand: t("It is selected. Copy it from your browser's menu."),
  share: t("Share…"),
  qrCode: t("A QR code of the link"),
  onlyThisComputer: t(
    "This link works only on this computer. To let other devices in, run the server with --web 0.0.0.0:8050, and open this page by the computer's address on the network.",
  ),
}));

/** Labels in a row, without those that don't apply. */
export function dotted(labels: (string | false | 0 | undefined)[]): string {
  return labels.filter(Boolean).join(" · ");
}

export function listed(parts: string[]): string {
  return new Intl.ListFormat(locale()).format(parts);
}

/** Whole sentences as a paragraph, without those that don't apply. */
export function sentences(all: (string | false | undefined)[]): string {
  return all.filter(Boolean).join(" ");
}

/** Every chance goes through this, so that one chance is never shown as two figures. */
export function percent(share: number): string {
  return (Math.round(100 * share) / 100).toLocaleString(locale(), { style: "percent" });
}

/** With at most two decimals, or with just as many as are given. */
export function figure(value: number, decimals?: number): string {
  return value.toLocaleString(locale(), {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals ?? 2,
  });
}

export function inPoints(points: number): string {
  return t("{points, plural, one {# point} other {# points}}", { points });
}
