export { NewLeague } from "./LeagueForm";
export { LeagueScreen } from "./LeagueScreen";
export { Leagues } from "./Leagues";
export { PairingDeadline } from "./PairingDeadline";
