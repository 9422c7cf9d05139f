export { LeagueScreen } from "./LeagueScreen";
export { Leagues } from "./Leagues";
export { NewLeague } from "./NewLeague";
export { PairingDeadline } from "./PairingDeadline";
