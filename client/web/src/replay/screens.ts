export { OpenRecord, RecordScreen } from "./RecordScreen";
export { ReplayScreen } from "./ReplayScreen";
