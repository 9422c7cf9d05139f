/** Players' own bots. */

import type { ListedPlayer } from "../gen/arboretum/v1/player_service_pb";
import { t, worded } from "./language";

export const bots = worded(() => ({
  status: (online: boolean) => (online ? t("online") : t("offline")),
  presence: (online: boolean) => (online ? t("This bot is online.") : t("This bot is offline.")),
  record: ({ games, wins }: ListedPlayer) =>
    games
      ? t(
          "{games, plural, one {# public game} other {# public games}}, {wins, plural, one {# win} other {# wins}}",
          { games, wins },
        )
      : t("No public games yet"),
  none: t("No player's bot takes challenges now."),
  offline: (name: string) =>
    t(
      "{name} is offline. You can still invite it, and the game starts if it comes back and accepts.",
      { name },
    ),
}));
