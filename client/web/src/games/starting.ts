import type { MessageInitShape } from "@bufbuild/protobuf";

import { ask, games } from "../api/client";
import { joinKeptSeats } from "../game/joining";
import type { CreateGameRequestSchema } from "../gen/arboretum/v1/game_service_pb";
import { BotLevel } from "../gen/arboretum/v1/setup_pb";
import { navigate, route } from "../shell/router";

/** Creates a game, takes the creator's seats, and goes there. */
export async function startGame(request: MessageInitShape<typeof CreateGameRequestSchema>) {
  const { game } = await ask(games.createGame, request);
  if (!game) return;
  await joinKeptSeats(game);
  navigate(`/game/${game.id}`, { replace: route.value.path === "/new" });
}

/** In a `first` game the player starts, so that the lessons begin with an empty table. */
export function startBotGame(requestId: string, { first = false } = {}): Promise<void> {
  return startGame({ requestId, bots: [BotLevel.EASY], private: true, starter: first ? 1 : 0 });
}
