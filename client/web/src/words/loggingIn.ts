/** The words of the login's chunk. Those of the first load are in login.ts. */

import { sentences } from "./general";
import { t, worded } from "./language";

export const loggingIn = worded(() => ({
  noPasswords: t("There are no passwords here. You log in with a code that works once."),
  orCode: t("Or log in with a code that works once."),
  nameOrAddress: t("Your name or email address"),
  needsName: t("Type your name or email address too."),
  code: t("Code"),
  mailMe: t("Email me a code"),
  mailed: (name: string) =>
    name.includes("@")
      ? t("If an account has the address {address}, a code is on its way there.", { address: name })
      : t("If {name} has a confirmed address, a code is on its way there.", { name }),
  whereCodes: t("Where to get a code"),
  codeFromDevice: t("On a device where you are logged in, open Account, and then Devices."),
  codeFromTerminal: t("In a terminal where you are logged in, run “arboretum link”."),
  codeByMail: t("If your account has an address, have one emailed with the button above."),
  codeFromOperator: (contact: string) =>
    contact
      ? t("Whoever runs this server can make one for you: {contact}", { contact })
      : t("Whoever runs this server can make one for you."),
  asWhom: (name: string) => t("Log in as {name}?", { name }),
  logInAs: (name: string) => t("Log in as {name}", { name }),
  forAddress: (address: string) => t("This link is for the address {address}.", { address }),
  which: t("Which account?"),
  several: t("Several accounts have this address. The code logs in to one of them."),
  onlyIfYours: t("Go on only if this is your own account, and you asked for this link."),
  already: (name: string) => t("This browser is already logged in as {name}.", { name }),
  myGames: t("Go to my games"),
  stay: (name: string) => t("Stay logged in as {name}", { name }),
  otherWays: t("Other ways to log in"),
  /** Until it is known whether the account can be recovered, it warns. */
  replaces: (name: string, recoverable?: boolean) =>
    sentences([
      t("Logging in logs {name} out of this browser.", { name }),
      recoverable
        ? t("You can log in to that account again.")
        : t(
            "{name} may have no other way in, and would then lose their games for good. Add a device or an email address to that account first.",
            { name },
          ),
    ]),
}));

export const registering = worded(() => ({
  title: (server: string) => (server ? t("Join {server}", { server }) : t("Join this server")),
  already: (name: string) =>
    t(
      "This browser is already logged in as {name}, so you need no code. This link is for making a new account.",
      { name },
    ),
  otherCode: t("I have another code"),
}));

export const confirmation = worded(() => ({
  title: t("Confirm your address"),
  typeItThere: t("This browser isn't logged in. Type this code where you gave your address."),
  where: t("If that page is closed, open Account there, and then Notifications and email."),
  orHere: t("Or confirm it here"),
}));

export const declining = worded(() => ({
  title: t("Decline this invitation?"),
  means: (host: string) =>
    t("You take no seat. {host} isn't told, and the link goes on working for whoever has it.", {
      host,
    }),
  byReply: t("To tell them and give the seat up, answer the email with “no”."),
  back: t("Not now"),
}));
