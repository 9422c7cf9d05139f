/** The players' bots that take challenges. */

import { useEffect, useId } from "preact/hooks";

import { ask } from "../api/client";
import { offers } from "../api/server";
import type { ListedPlayer } from "../gen/arboretum/v1/player_service_pb";
import { Feature } from "../gen/arboretum/v1/server_service_pb";
import { service } from "../players/service";
import { useLoading } from "../shell/loading";
import { bots as words } from "../words/bots";

const REFRESH_MS = 15_000;

/** Those that are online come first. It is empty until they have come, and if the call fails. */
export function useBots(shown: boolean): ListedPlayer[] {
  const { data, reload } = useLoading(everyBot, [shown]);
  useEffect(() => {
    const timer = shown ? setInterval(reload, REFRESH_MS) : undefined;
    return () => clearInterval(timer);
  }, [shown]);
  return data ?? [];
}

async function everyBot(stop: AbortSignal): Promise<ListedPlayer[]> {
  if (offers(Feature.PRIVATE)) return [];
  // A bot that goes offline between two pages comes in both.
  const found = new Map<string | undefined, ListedPlayer>();
  let pageToken = "";
  do {
    const page = await ask(service.listPlayers, { bots: true, pageSize: 100, pageToken }, { stop });
    for (const bot of page.players) found.set(bot.player?.accountId, bot);
    pageToken = page.nextPageToken;
  } while (pageToken);
  return [...found.values()];
}

export function BotChoice(props: {
  label: string;
  bots: ListedPlayer[];
  chosen: string;
  onPick: (name: string) => void;
}) {
  const group = useId();
  if (!props.bots.length) return <p class="note">{words.none}</p>;
  const offline = props.bots.some((bot) => bot.player?.name === props.chosen && !bot.online);
  return (
    <>
      <div class="rows bots" role="radiogroup" aria-label={props.label}>
        {props.bots.map((bot) => {
          const name = bot.player?.name ?? "";
          return (
            <label key={name} class="player-row">
              <input
                type="radio"
                name={group}
                required
                checked={name === props.chosen}
                onChange={() => props.onPick(name)}
              />
              <span>
                <b>
                  <bdi>{name}</bdi>
                </b>{" "}
                <span class={bot.online ? "online" : "offline"}>{words.status(!!bot.online)}</span>
                {bot.about && <small dir="auto">{bot.about}</small>}
                <small>{words.record(bot)}</small>
              </span>
            </label>
          );
        })}
      </div>
      {offline && (
        <p class="warning" role="status">
          {words.offline(props.chosen)}
        </p>
      )}
    </>
  );
}
