import { t, worded } from "./language";

export const commenting = worded(() => ({
  open: t("Comment on this turn"),
  title: (turn: number) =>
    turn ? t("Comment on turn {turn}", { turn }) : t("Comment on the deal"),
  text: t("Your comment"),
  help: t("Only you see your comments, unless you export them or share a link with them."),
  save: t("Save the comment"),
  remove: t("Remove the comment"),
  mine: t("You:"),
  by: (name: string) => `${name}:`,
  download: t("Download the record with my comments"),
  withMine: t("With my comments"),
  withMineHelp: t(
    "This is a separate link. It shows all your comments on this game, later ones too.",
  ),
  withdraw: t("Withdraw the link with my comments"),
  withdrawHelp: t("Any link without your comments goes on working."),
  withdrawn: t("That link no longer shows your comments."),
  passedOn: (name: string) => t("This link also shows {name}'s comments.", { name }),
}));

export const deleting = worded(() => ({
  open: t("Delete this import…"),
  title: t("Delete this import?"),
  help: t(
    "Its reviews, its links and your comments go with it, for good. Games that were played on from it stay.",
  ),
  submit: t("Delete it"),
  done: t("The import has been deleted."),
}));
