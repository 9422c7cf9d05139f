export const push = {
  title: "On this device",
  on: "Notifications are on. While you are playing live, they wait a few minutes.",
  off: "Get a notification when it is your turn, also when this page is closed.",
  turnOn: "Turn notifications on",
  turnOff: "Turn notifications off",
  serverCant: "This server can't send notifications to devices.",
  needsHttps: "Notifications need HTTPS, and this server is reached by plain HTTP.",
  browserCant:
    "This browser can't show notifications here. On an iPhone or iPad, choose Share, then Add to Home Screen, and open Arboretum from there.",
  blocked:
    "This browser blocks notifications from this site. Allow them in its site settings, and reload.",
  failed:
    "This browser couldn't reach its push service. A private window has none. Try again later.",
};
