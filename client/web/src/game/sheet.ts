import type { GameView } from "../gen/arboretum/v1/game_pb";
import type { Description } from "./Story";
import type { LiveGame } from "./live";

/** What each sheet that opens over the table is given. */
export interface SheetProps {
  live: LiveGame;
  game: GameView;
  description: Description;
  close: () => void;
}
