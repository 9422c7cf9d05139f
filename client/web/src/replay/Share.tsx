import { useEffect, useState } from "preact/hooks";

import { ask, replays } from "../api/client";
import { messageOf, reasonOf } from "../api/errors";
import { isClosed } from "../api/server";
import { isPlayer } from "../game/seats";
import type { GameView } from "../gen/arboretum/v1/game_pb";
import { ActionButton } from "../shell/actions";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { SharedLink } from "../shell/SharedLink";
import { sharing as words } from "../words/replay";
import { linkTo, secretIn } from "./address";

interface Link {
  /** Empty if the account has yet to make it. */
  url: string;
  /** Whether it is the account's own, and not the one that led here. */
  own: boolean;
}

/** The link that opens a finished game with no login, at the place that `hash` names. */
export function Share(props: { game: GameView; admitted: boolean; hash: string; turn: number }) {
  const { game, admitted, hash } = props;
  const request = { gameId: game.id };
  const hasSecret = !!game.setup?.private || (isClosed() && isPlayer(game));
  const [said, say] = useState("");
  const link = useLoading((stop) => linkOf(game.id, admitted, stop));
  useEffect(() => {
    addEventListener("focus", link.reload);
    return () => removeEventListener("focus", link.reload);
  }, []);

  /** Another device may have withdrawn or replaced the link since it was shown. */
  async function latest() {
    say("");
    const found = await linkOf(game.id, admitted).catch((error: unknown) => {
      if (reasonOf(error) === "NO_SUCH_REPLAY") link.reload();
      else say(messageOf(error));
      throw error;
    });
    link.replace(found);
    if (found.url) return linkTo(found.url, hash);
    say(words.gone);
    throw new Error(words.gone);
  }
  async function make() {
    const made = await ask(replays.createReplayLink, request);
    link.replace({ url: made.link?.url ?? "", own: true });
    say("");
  }
  async function withdraw() {
    await ask(replays.withdrawReplayLink, request);
    link.replace({ url: "", own: true });
    say(words.withdrawn);
  }
  const openness = isClosed() ? words.isForMembers(hasSecret) : words.isPublic;
  return (
    <>
      <p>{game.setup?.private ? words.isPrivate : openness}</p>
      {said && (
        <p class="note" role="alert">
          {said}
        </p>
      )}
      <Loaded from={link}>
        {({ url, own }) => (
          <>
            {url ? (
              <>
                <b>{words.opensAt(props.turn)}</b>
                <SharedLink
                  url={linkTo(url, hash)}
                  label={words.link}
                  message={words.message}
                  latest={latest}
                />
              </>
            ) : (
              <ActionButton look="primary" action={make}>
                {words.make}
              </ActionButton>
            )}
            {hasSecret && own && (
              <>
                <ActionButton look="danger" action={withdraw}>
                  {url ? words.withdraw : words.withdrawMailed}
                </ActionButton>
                <small>{url ? words.withdrawHelp : words.withdrawMailedHelp}</small>
              </>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}

/** Whoever can't make a link may pass on the one that they came by, as long as it still opens. */
async function linkOf(gameId: string, admitted: boolean, stop?: AbortSignal): Promise<Link> {
  const secret = secretIn(location.hash);
  if (admitted) {
    try {
      const { link } = await ask(replays.getReplayLink, { gameId }, { stop });
      return { url: link?.url ?? "", own: true };
    } catch (error) {
      if (!secret || reasonOf(error) !== "NOT_YOUR_SEAT") throw error;
    }
  }
  if (secret) await ask(replays.getSharedReplay, { gameId, secret }, { stop });
  return { url: `${location.origin}/game/${gameId}/replay${location.hash}`, own: false };
}
