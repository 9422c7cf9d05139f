export { AccountScreen, DeleteAccount, LogOut, Rename, Vacation } from "./AccountScreen";
export { Devices } from "./Devices";
export { NoticesScreen } from "./Notices";
export { PrivacyScreen } from "./Privacy";
