import { createClient } from "@connectrpc/connect";

import { transport } from "../api/client";
import { PlayerService } from "../gen/arboretum/v1/player_service_pb";

export const service = createClient(PlayerService, transport);
