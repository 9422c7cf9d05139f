export { UnsubscribeScreen } from "../mail/UnsubscribeScreen";
export { ConfirmationCode } from "./ConfirmationCode";
export { Declining } from "./Declining";
export { LoginScreen, PasskeyLogin } from "./LoginScreen";
export { RegisterScreen } from "./RegisterScreen";
