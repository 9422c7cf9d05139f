import { t, tIn, worded } from "./language";

export const passkeyWords = worded(() => ({
  title: t("Passkeys"),
  means: t("A passkey logs you in with your fingerprint, face or PIN, also on other devices."),
  add: t("Add a passkey"),
  added: t("Your passkey is saved. On another device, choose “Log in with a passkey”."),
  logIn: t("Log in with a passkey"),
  notMade: t("No passkey was made. Try again, or keep your account in another way."),
  notUsed: t("No passkey was used. Try again, or log in with a code."),
  alreadyHere: t("This device already has a passkey for your account."),
  since: (day: string) => t("Added: {day}", { day }),
  used: (moment: string) => (moment ? t("Last used: {moment}", { moment }) : t("Not used yet")),
  broken: t("It no longer works on this server."),
  elsewhere: (origin: string) => t("Passkeys work only on {origin}.", { origin }),
  remove: tIn("passkey", "Remove"),
  removeWhat: (label: string) => t("Remove the passkey {label}", { label }),
  removeQuestion: (label: string) => t("Remove the passkey “{label}”?", { label }),
  removeMeans: t("It will no longer log you in. Devices that are logged in stay so."),
}));
