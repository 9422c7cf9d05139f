import type { GameView } from "../gen/arboretum/v1/game_pb";
import { seatName } from "../words/table";
import type { Scored } from "./ScoreSheet";

/** Empty until the game has ended. `you` is the seat that the page speaks to. */
export function scoredPlayers(game: GameView, you?: number): Scored[] {
  return (game.result?.players ?? []).map((score) => {
    const seat = game.seats[score.seat - 1];
    const [hand, trees] = [seat?.hand ?? [], seat?.arboretum ?? []];
    const name = seatName(game, score.seat);
    return { score, name, you: score.seat === you, left: !!seat?.left, hand, trees };
  });
}
