import type { Player } from "../gen/arboretum/v1/setup_pb";
import { account } from "../login/session";
import { playerPath } from "./paths";

/** A name that leads to its profile, where there is one and the viewer may open it. */
export function PlayerName({ player, note }: { player?: Player; note?: string }) {
  const content = (
    <>
      <bdi>{player?.name}</bdi>
      {note && <small>{note}</small>}
    </>
  );
  return account.value && player?.accountId && !player.botLevel && !player.deleted ? (
    <a class="player-name" href={playerPath(player.name)}>
      {content}
    </a>
  ) : (
    <span class="player-name">{content}</span>
  );
}
