export { Hint } from "../game/Hint";
export { OpenRecord, RecordScreen } from "./RecordScreen";
export { ReplayScreen } from "./ReplayScreen";
