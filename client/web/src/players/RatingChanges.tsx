import { ask } from "../api/client";
import { pause } from "../api/connection";
import type { RatingChange } from "../gen/arboretum/v1/player_service_pb";
import { useLoading } from "../shell/loading";
import { playerPath } from "../shell/paths";
import { ratings as words } from "../words/players";
import { service } from "./service";

/** What a finished game did to its players' ratings. It shows nothing if they are hidden. */
export function RatingChanges({ gameId }: { gameId: string }) {
  const changes = useLoading(
    async (stop) => {
      for (let tries = 0; ; tries++) {
        const found = await ask(service.getRatingChanges, { gameId }, { stop });
        if (!found.pending) return found.changes;
        await pause(tries, stop);
      }
    },
    [gameId],
  ).data;
  if (!changes?.length) return null;
  return (
    <section class="rating-changes">
      <h2>{words.title}</h2>
      <ul class="rows">
        {changes.map((change) => (
          <li key={change.seat}>
            <a class="player-row" href={playerPath(change.player?.name ?? "")}>
              <span>
                <b>{words.name(change.player)}</b>
                <small>{words.whyLess(change)}</small>
              </span>
              <Moved change={change} />
            </a>
          </li>
        ))}
      </ul>
      {changes.some((change) => change.after?.provisional) && <small>{words.provisional}</small>}
      {changes.some((change) => change.private) && <small>{words.privateGame}</small>}
    </section>
  );
}

export function Moved({ change }: { change: RatingChange }) {
  const by = (change.after?.value ?? 0) - change.before;
  return (
    <span class="rating-figure">
      {words.value(change.after)}{" "}
      <b class={by < 0 ? "fell" : by ? "rose" : "same"}>{words.difference(by)}</b>
    </span>
  );
}
