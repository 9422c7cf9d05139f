import { t, worded } from "./language";

export const push = worded(() => ({
  title: t("By notification"),
  on: t(
    "Notifications are on for this device. While you are playing live, they wait a few minutes.",
  ),
  off: t("Get a notification when it is your turn, also when this page is closed."),
  allOff: t("This device is set up for notifications, but every kind is switched off."),
  lost: t("Notifications have stopped on this device. Turn them on again."),
  seeWhy: t(
    "Notifications aren't reaching this device. To see why, open Account, and then Notifications and email.",
  ),
  stoppedHere: (reason: string) => t("The push service gave this reason: {reason}", { reason }),
  failingHere: (reason: string) =>
    t("The last notification didn't reach this device: {reason}", { reason }),
  elsewhere: (device: string) => t("{device} is set up for notifications.", { device }),
  stoppedOn: (device: string, reason: string) =>
    t("{device} gets no more notifications: {reason} Open Arboretum there to start them again.", {
      device,
      reason,
    }),
  failingOn: (device: string, reason: string) =>
    t("{device} didn't get the last notification: {reason}", { device, reason }),
  unnamed: t("A device with no label"),
  kinds: t("What to tell you on your devices"),
  turnOn: t("Turn notifications on"),
  turnOff: t("Turn notifications off"),
  serverCant: t("This server can't send notifications to devices."),
  needsHttps: t("Notifications need HTTPS, and this server is reached by plain HTTP."),
  browserCant: t(
    "This browser can't show notifications here. On an iPhone or iPad, choose Share, then Add to Home Screen, and open Arboretum from there.",
  ),
  blocked: t(
    "This browser blocks notifications from this site. Allow them in its site settings, and reload.",
  ),
  failed: t(
    "This browser couldn't reach its push service. A private window has none. Try again later.",
  ),
}));
