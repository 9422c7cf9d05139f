/** The parts of the page that the first load leaves out. */

import { onDemand } from "./shell/onDemand";
import { brand } from "./words/brand";
import { general } from "./words/general";

export const chunks = {
  account: onDemand(
    () => import("./account/screens"),
    () => general.places.account,
  ),
  hint: onDemand(() => import("./replay/screens")),
  history: onDemand(
    () => import("./insights/screens"),
    () => general.places.history,
  ),
  leagues: onDemand(
    () => import("./leagues/screens"),
    () => general.places.leagues,
  ),
  login: onDemand(
    () => import("./login/screens"),
    () => brand,
  ),
  newcomersOffer: onDemand(() => import("./account/screens"), undefined, { quiet: true }),
  partOfLogin: onDemand(() => import("./login/screens"), undefined, { quiet: true }),
  newGame: onDemand(
    () => import("./games/NewGame"),
    () => general.places.new,
  ),
  pairingDeadline: onDemand(() => import("./leagues/screens")),
  players: onDemand(
    () => import("./players/screens"),
    () => general.players,
  ),
  puzzles: onDemand(
    () => import("./puzzles/screens"),
    () => general.places.puzzles,
  ),
  qrCode: onDemand(() => import("./shell/QrCode")),
  ratingChanges: onDemand(() => import("./players/screens")),
  replay: onDemand(
    () => import("./replay/screens"),
    () => general.replay,
  ),
  scorer: onDemand(
    () => import("./scorer/Scorer"),
    () => general.scorer,
  ),
};
