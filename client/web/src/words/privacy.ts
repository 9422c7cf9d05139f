import { t, worded } from "./language";

export const blocking = worded(() => ({
  means: t(
    "Blocking stops a player's invitations and chat from reaching you, and keeps them out of the free seats of your games. They aren't told. Running games go on.",
  ),
  block: t("Block"),
  unblock: t("Unblock"),
  whom: (isBlocked: boolean, name: string) =>
    isBlocked ? t("Unblock {name}", { name }) : t("Block {name}", { name }),
  blocked: t("blocked"),
  done: (name: string) =>
    t("You have blocked {name}. To undo that, see Privacy, under Account.", { name }),
  undone: (name: string) => t("{name} is no longer blocked.", { name }),
}));

export const people = worded(() => ({
  chatIsTheirs: t("Only this game's players can read its chat."),
  title: t("Block or report"),
  entry: t("Players: profile, block or report"),
  declines: t("Blocking whoever invited you also declines this invitation."),
}));

export const report = worded(() => ({
  title: t("Report this game"),
  means: (server: string) =>
    server
      ? t(
          "This sends the game and a copy of its chat to whoever runs {server}. No other player is told.",
          { server },
        )
      : t(
          "This sends the game and a copy of its chat to whoever runs this server. No other player is told.",
        ),
  about: t("Whom it is about"),
  wholeGame: t("The game as a whole"),
  reason: t("What is wrong (optional)"),
  send: t("Send the report"),
  sent: t("Your report has been sent."),
}));
