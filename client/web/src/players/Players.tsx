import { useEffect, useState } from "preact/hooks";

import { ask } from "../api/client";
import type { ListedPlayer } from "../gen/arboretum/v1/player_service_pb";
import { account } from "../login/session";
import { ActionButton } from "../shell/actions";
import { TextField } from "../shell/fields";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { playerPath } from "../shell/paths";
import { Screen } from "../shell/Screen";
import { players as words, ratings } from "../words/players";
import { useSettings } from "./ProfileSettings";
import { service } from "./service";

const TYPING_MS = 200;
const LONGEST_QUERY = 100;

export function Players() {
  const [typed, setTyped] = useState("");
  const [query, setQuery] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setQuery(typed.trim()), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const settings = useSettings();
  const listed = useListed(query);

  async function listMe() {
    settings.replace((await ask(service.updateProfileSettings, { listed: true })).settings);
    listed.reload();
  }

  return (
    <Screen title={words.title}>
      {settings.data?.listed === false && (
        <div class="note">
          <p>{words.unlisted}</p>
          <ActionButton action={listMe}>{words.listMe}</ActionButton>
        </div>
      )}
      <TextField label={words.search} maxLength={LONGEST_QUERY} value={typed} onChange={setTyped} />
      <Loaded from={listed}>
        {({ players, more, none }) => (
          <>
            <p class={players.length ? "unseen" : "state"} role="status">
              {players.length ? words.found(players.length, !!more) : none}
            </p>
            {players.length > 0 && <Rows players={players} />}
            {more && <ActionButton action={more}>{words.more}</ActionButton>}
            {players.some((each) => each.rating?.provisional) && (
              <small>{ratings.provisional}</small>
            )}
          </>
        )}
      </Loaded>
      <a class="button" href={playerPath(account.value?.name ?? "")}>
        {words.mine}
      </a>
    </Screen>
  );
}

interface Listed {
  players: ListedPlayer[];
  /** What to say if there are no players. */
  none: string;
  /** Adds a page. It is missing once all have come. */
  more?: () => Promise<void>;
}

function useListed(query: string) {
  const loading = useLoading((stop) => pageAfter([], "", stop), [query]);
  async function pageAfter(
    earlier: ListedPlayer[],
    pageToken: string,
    stop: AbortSignal,
  ): Promise<Listed> {
    const page = await ask(service.listPlayers, { query, pageToken }, { stop });
    // A rating that has changed between two pages can bring its player again.
    const known = new Set(earlier.map((each) => each.player?.accountId));
    const players = [...earlier, ...page.players.filter((p) => !known.has(p.player?.accountId))];
    const more = async () => loading.replace(await pageAfter(players, page.nextPageToken, stop));
    const none = query ? words.noMatch : words.nobody;
    return { players, none, more: page.nextPageToken ? more : undefined };
  }
  return loading;
}

function Rows({ players }: { players: ListedPlayer[] }) {
  return (
    <ul class="rows">
      {players.map((each) => (
        <li key={each.player?.accountId}>
          <a class="player-row" href={playerPath(each.player?.name ?? "")}>
            <span>
              <b>{ratings.name(each.player)}</b>
              <small>{words.record(each)}</small>
            </span>
            <span class="rating-figure">{ratings.value(each.rating)}</span>
          </a>
        </li>
      ))}
    </ul>
  );
}
