import { t, worded } from "./language";

export const turnLink = worded(() => ({
  played: t("Your turn is played"),
  nextLetter: t("You can close this page. An email comes when it is your turn again."),
  wasLast: t("That was the game's last turn. The result is on its way to you by email."),
  closed: t("This link can't play a turn"),
  cutShort: t("It has been cut short. Open it again from your newest email, or answer that email."),
  accountsLanguage: t("This page follows your account's language. Log in to change it."),
  open: t("Open the game"),
  logIn: t("Log in to follow the game"),
}));

export const unsubscribe = worded(() => ({
  title: t("Stop Arboretum's emails?"),
  means: t(
    "You will get no more emails about games. Any that you are playing go on, and so do their clocks.",
  ),
  stays: t(
    "Notifications on devices and posts to a webhook go on. An account keeps its address, to log in by.",
  ),
  stop: t("Stop the emails"),
  done: t("The emails have stopped"),
  undo: t(
    "If you have an account, you can start them again under Account, and then Notifications and email.",
  ),
  unknown: t("This link isn't one of this server's. It may have been cut short."),
}));
