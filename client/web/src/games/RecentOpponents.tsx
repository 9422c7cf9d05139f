import { timestampMs } from "@bufbuild/protobuf/wkt";

import { ask, games, privacy } from "../api/client";
import type { GameSummary } from "../gen/arboretum/v1/game_pb";
import { Shelf } from "../gen/arboretum/v1/game_service_pb";
import { useLoading } from "../shell/loading";
import { newGame as words } from "../words/newGame";

const MOST = 6;

/** Names to press, among those that begin as `typed` does and aren't `taken` by a seat. */
export function RecentOpponents(props: {
  typed: string;
  taken: string[];
  onPick: (name: string) => void;
}) {
  const folded = (name: string) => name.trim().toLowerCase();
  const taken = props.taken.map(folded);
  const names = (useLoading(recentOpponents).data ?? [])
    .filter((name) => folded(name).startsWith(folded(props.typed)) && !taken.includes(folded(name)))
    .slice(0, MOST);
  if (!names.length) return null;
  return (
    <div class="buttons suggestions" role="group" aria-label={words.recent}>
      <small aria-hidden="true">{words.recent}</small>
      {names.map((name) => (
        <button key={name} type="button" class="button" onClick={() => props.onPick(name)}>
          <bdi>{name}</bdi>
        </button>
      ))}
    </div>
  );
}

/** The latest first, without those whom the player has blocked. */
async function recentOpponents(stop: AbortSignal): Promise<string[]> {
  const list = (shelf: Shelf) => ask(games.listGames, { shelf }, { stop });
  const [settings, ...pages] = await Promise.all([
    ask(privacy.getPrivacy, {}, { stop }),
    list(Shelf.UNFINISHED),
    list(Shelf.ENDED),
  ]);
  const blocked = settings.privacy?.blocked.map((each) => each.accountId) ?? [];
  const time = ({ updateTime }: GameSummary) => (updateTime ? timestampMs(updateTime) : 0);
  const names = pages
    .flatMap((page) => page.games)
    .filter(({ seats }) => seats.every((seat) => seat.player))
    .sort((a, b) => time(b) - time(a))
    .flatMap((game) => game.seats)
    .flatMap(({ mine, player }) =>
      !mine && player?.accountId && !player.deleted && !blocked.includes(player.accountId)
        ? [player.name]
        : [],
    );
  return [...new Set(names)];
}
