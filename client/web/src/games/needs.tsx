/** How many things need the player, and telling the server what they have seen. */

import { effect, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";

import { ask, chats, games } from "../api/client";
import { Shelf } from "../gen/arboretum/v1/game_service_pb";
import { departures } from "../login/session";
import { useLoading } from "../shell/loading";

const LOOK_MS = 30_000;

export const needed = signal(0);
const marks = signal(0);

effect(() => {
  if (departures.value) needed.value = 0;
});

/** Keeps `needed` up to date on the screens that, unlike My games, have no stream for it. */
export function NeedsCounter() {
  const { reload } = useLoading(
    async (stop) => {
      const page = await ask(games.listGames, { shelf: Shelf.OVERVIEW, pageSize: 1 }, { stop });
      needed.value = page.needsSize ?? 0;
    },
    [marks.value],
  );
  useEffect(() => {
    const look = () => document.hidden || reload();
    const timer = setInterval(look, LOOK_MS);
    document.addEventListener("visibilitychange", look);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", look);
    };
  }, []);
  return null;
}

/** If it fails, the game stays marked as new, and the next visit tries again. */
export function markSeen(gameId: string, seen: { message: number } | { result: true }): void {
  ask(chats.markSeen, { gameId, ...seen }).then(
    () => marks.value++,
    () => undefined,
  );
}
