export { AccountScreen, DeleteAccount, LogOut, Rename } from "./AccountScreen";
export { Vacation } from "./Vacation";
export { Devices } from "./Devices";
export { NoticesScreen } from "./Notices";
export { PrivacyScreen } from "./Privacy";
export { KeepAccount } from "./KeepAccount";
