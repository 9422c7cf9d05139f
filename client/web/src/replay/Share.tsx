import { useEffect, useState } from "preact/hooks";

import { ask, replays } from "../api/client";
import { messageOf, reasonOf } from "../api/errors";
import { isClosed } from "../api/server";
import { isPlayer } from "../game/seats";
import type { GameView } from "../gen/arboretum/v1/game_pb";
import { ActionButton } from "../shell/actions";
import { Switch } from "../shell/fields";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { SharedLink } from "../shell/SharedLink";
import { commenting } from "../words/comments";
import { sharing as words } from "../words/replay";
import { linkTo, secretIn } from "./address";

interface Props {
  game: GameView;
  admitted: boolean;
  /** The place in the replay that the link is to open. */
  hash: string;
  turn: number;
}

interface Link {
  /** Empty if the account has yet to make it. */
  url: string;
  /** Whether it is the account's own, and not the one that led here. */
  own: boolean;
  /** Whose comments the one that led here shows. */
  commenter?: string;
}

/** The links that open a finished game with no login. `writes` is for one who may comment. */
export function Share(props: Props & { writes: boolean }) {
  const { game } = props;
  const [withComments, setWithComments] = useState(false);
  const openness = isClosed() ? words.isForMembers(hasSecret(game)) : words.isPublic;
  return (
    <>
      <p>{game.setup?.private ? words.isPrivate : openness}</p>
      {props.writes && (
        <Switch
          label={commenting.withMine}
          help={withComments ? commenting.withMineHelp : undefined}
          value={withComments}
          onChange={setWithComments}
        />
      )}
      <OneLink key={withComments} {...props} withComments={withComments} />
    </>
  );
}

function hasSecret(game: GameView): boolean {
  return !!game.setup?.private || (isClosed() && isPlayer(game));
}

function OneLink(props: Props & { withComments: boolean }) {
  const { game, hash, withComments } = props;
  const request = { gameId: game.id, withComments };
  const [said, say] = useState("");
  const link = useLoading((stop) => linkOf(props, stop));
  useEffect(() => {
    addEventListener("focus", link.reload);
    return () => removeEventListener("focus", link.reload);
  }, []);

  /** Another device may have withdrawn or replaced the link since it was shown. */
  async function latest() {
    say("");
    const found = await linkOf(props).catch((error: unknown) => {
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
  const withdrawal = withComments ? commenting : words;
  async function withdraw() {
    await ask(replays.withdrawReplayLink, request);
    link.replace({ url: "", own: true });
    say(withdrawal.withdrawn);
  }
  return (
    <>
      {said && (
        <p class="note" role="alert">
          {said}
        </p>
      )}
      <Loaded from={link}>
        {({ url, own, commenter }) => (
          <>
            {commenter && <p>{commenting.passedOn(commenter)}</p>}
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
            {own && (withComments ? !!url : hasSecret(game)) && (
              <>
                <ActionButton look={url ? "danger" : undefined} action={withdraw}>
                  {url ? withdrawal.withdraw : words.withdrawMailed}
                </ActionButton>
                <small>{url ? withdrawal.withdrawHelp : words.withdrawMailedHelp}</small>
              </>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}

/** Whoever can't make a link may pass on the one that they came by, as long as it still opens. */
async function linkOf(
  { game, admitted, withComments }: Props & { withComments: boolean },
  stop?: AbortSignal,
): Promise<Link> {
  const [gameId, secret] = [game.id, secretIn(location.hash)];
  if (admitted) {
    try {
      const { link } = await ask(replays.getReplayLink, { gameId, withComments }, { stop });
      return { url: link?.url ?? "", own: true };
    } catch (error) {
      if (!secret || reasonOf(error) !== "NOT_YOUR_SEAT") throw error;
    }
  }
  const shared = secret
    ? await ask(replays.getSharedReplay, { gameId, secret }, { stop })
    : undefined;
  const commenter = shared?.replay?.commenter?.name;
  // A public game opens even with a key that has been withdrawn.
  const needsKey = !!commenter || !!game.setup?.private || isClosed();
  const url = `${location.origin}/game/${gameId}/replay${needsKey ? location.hash : ""}`;
  return { url, own: false, commenter };
}
