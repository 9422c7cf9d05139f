import { chunks } from "../chunks";
import type { GameView } from "../gen/arboretum/v1/game_pb";
import { account, newcomer } from "./session";

/** Above the table, from a newcomer's first turn until they dismiss it. */
export function NewcomersOffer({ game }: { game: GameView }) {
  const trees = game.seats[game.viewerSeat - 1]?.arboretum.length ?? 0;
  if (!trees || !newcomer.value || newcomer.value !== account.value?.id) return null;
  return chunks.newcomersOffer((chunk) => <chunk.KeepAccount turns={trees} />);
}
