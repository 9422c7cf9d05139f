export { Players } from "./Players";
export { Profile } from "./Profile";
export { ProfileSettings } from "./ProfileSettings";
export { RatingChanges } from "./RatingChanges";
