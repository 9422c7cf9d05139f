/** The replay in the page, with all that needs a server: reviews, comments, links and playing on. */

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

import { ask, replays } from "../api/client";
import { reasonOf } from "../api/errors";
import { receipts } from "../game/joining";
import { ShuffleFinding } from "../game/ShuffleFinding";
import { mySeats } from "../game/seats";
import { checkShuffle } from "../game/shuffle";
import type { Replay } from "../gen/arboretum/v1/replays_pb";
import { account } from "../login/session";
import { ActionButton } from "../shell/actions";
import { download } from "../shell/download";
import { IconLink } from "../shell/Icon";
import { LanguageSwitch } from "../shell/LanguageSwitch";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { backTo, navigate, route } from "../shell/router";
import { Screen, useTitle } from "../shell/Screen";
import { Sheet } from "../shell/Sheet";
import { commenting, deleting } from "../words/comments";
import { general } from "../words/general";
import { forking, replay as replayWords, replayScreen as words, sharing } from "../words/replay";
import { review as reviewWords } from "../words/review";
import { mistakeAt, secretIn } from "./address";
import { CommentForm, isMyImport, mayComment, useOwnComments } from "./Commenting";
import { DeleteImport } from "./DeleteImport";
import { Fork, forkTurn } from "./Fork";
import { ReplayView } from "./ReplayView";
import { Share } from "./Share";
import { StartReview, useReviews } from "./StartReview";
import { TryAgain } from "./TryAgain";
import { commentsIn, useReplay } from "./useReplay";

export interface Opened {
  replay: Replay;
  /** Whether the account may ask for more of this game. Otherwise a link or a file has opened it. */
  admitted: boolean;
}

export function ReplayScreen({ id, sheet }: { id: string; sheet: string }) {
  const [secret, setSecret] = useState(secretIn(location.hash));
  useEffect(() => setSecret(secretIn(location.hash)), [route.value]);
  const loading = useLoading((stop) => open(id, secret, stop), [secret, account.value?.id]);
  const { data } = loading;
  const ended = !!data?.replay.game?.result;
  if (data && ended && data.replay.steps.length) {
    return <OpenReplay {...data} path={`/game/${id}/replay`} sheet={sheet} />;
  }
  return (
    <Screen title={replayWords.name}>
      <Loaded from={loading}>
        {() => (
          <div class="state">
            <p>{ended ? words.neverDealt : words.running}</p>
            <a class="button" href={`/game/${id}`}>
              {words.toGame}
            </a>
          </div>
        )}
      </Loaded>
    </Screen>
  );
}

async function open(
  gameId: string,
  secret: string,
  stop: AbortSignal,
): Promise<Opened | undefined> {
  if (account.value) {
    try {
      const source = { kind: { case: "gameId", value: gameId } } as const;
      const { replay } = await ask(replays.getReplay, { source }, { stop });
      if (replay && secret) await addSharedComments(replay, secret, stop);
      return replay && { replay, admitted: true };
    } catch (error) {
      if (reasonOf(error) !== "NO_SUCH_GAME") throw error;
    }
  }
  const { replay } = await ask(replays.getSharedReplay, { gameId, secret }, { stop });
  return replay && { replay, admitted: false };
}

/** The account needs no link to this game, but the one that led here may bring comments. */
async function addSharedComments(replay: Replay, secret: string, stop: AbortSignal) {
  try {
    const request = { gameId: replay.game?.id, secret };
    const shared = (await ask(replays.getSharedReplay, request, { stop })).replay;
    if (!shared || shared.commenter?.accountId === account.value?.id) return;
    [replay.comments, replay.commenter] = [shared.comments, shared.commenter];
  } catch (error) {
    if (reasonOf(error) !== "NO_SUCH_REPLAY") throw error;
  }
}

/** `sheet` is what follows `path` in the address. */
export function OpenReplay(
  props: Opened & { path: string; sheet: string; about?: ComponentChildren },
) {
  const { replay, admitted, path, sheet } = props;
  const [reviews, reviewAgain] = useReviews(replay, admitted);
  const { game, record } = replay;
  const writes = admitted && !!game && mayComment(game);
  const own = useOwnComments(game?.id ?? "", writes);
  const reading = useReplay(replay, reviews, [...commentsIn(replay), ...(own.data ?? [])]);
  useTitle(game ? replayWords.title(game) : replayWords.name);
  if (!reading || !game) return null;

  const to = (name: string) => {
    history.replaceState(history.state, "", reading.hash);
    navigate(`${path}/${name}${reading.hash}`);
  };
  const close = () => backTo(path, location.hash);
  const tried = admitted ? mistakeAt(reviews, Number(/^try(\d+)$/.exec(sheet)?.[1])) : undefined;
  const mine = mySeats(game).map(({ seat }) => seat);
  const turn = forkTurn(reading);
  const downloadCommented = async () => {
    const { text } = await ask(replays.exportGame, { gameId: game.id, withComments: true });
    download(replayWords.fileName(game.id), text);
  };
  return (
    <>
      <ReplayView
        reading={reading}
        firstTab={sheet === "review" ? "review" : undefined}
        onComment={writes ? () => to("comment") : undefined}
        before={
          admitted ? (
            <IconLink name="back" href={`/game/${game.id}`} label={words.back} />
          ) : (
            <IconLink name="games" href="/" label={general.frontPage} />
          )
        }
        actions={
          <>
            {game.id && (
              <button class="button" onClick={() => to("share")}>
                {sharing.open}
              </button>
            )}
            <button class="button primary" aria-label={forking.open} onClick={() => to("fork")}>
              {forking.start}
            </button>
            <LanguageSwitch />
          </>
        }
        about={
          <>
            {record && (
              <ShuffleFinding found={checkShuffle(record, game.species, receipts(game.id))} />
            )}
            {!!own.data?.length && (
              <ActionButton action={downloadCommented}>{commenting.download}</ActionButton>
            )}
            {isMyImport(game) && (
              <button class="button danger" onClick={() => to("delete")}>
                {deleting.open}
              </button>
            )}
            {props.about}
          </>
        }
        review={{
          seat: reviews.find(({ seat }) => mine.includes(seat))?.seat ?? mine[0],
          start: (seat) => <StartReview {...props} seat={seat} onStarted={reviewAgain} />,
          tryAgain: admitted ? (mistake) => to(`try${mistake.revision}`) : undefined,
        }}
      />
      {sheet === "fork" && (
        <Sheet title={forking.title(turn)} onClose={close}>
          <Fork {...props} game={game} turn={turn} seat={reading.viewer.seat} />
        </Sheet>
      )}
      {sheet === "share" && game.id && (
        <Sheet title={sharing.title} onClose={close}>
          <Share
            game={game}
            admitted={admitted}
            writes={writes}
            hash={reading.hash}
            turn={reading.turn}
          />
        </Sheet>
      )}
      {sheet === "comment" && writes && (
        <Sheet title={commenting.title(reading.turn)} onClose={close}>
          <Loaded from={own}>
            {(comments) => (
              <CommentForm
                saved={comments.find((each) => each.turn === reading.turn)?.text ?? ""}
                onSave={(text) => own.save(reading.turn, text).then(close)}
              />
            )}
          </Loaded>
        </Sheet>
      )}
      {sheet === "delete" && isMyImport(game) && (
        <Sheet title={deleting.title} onClose={close}>
          <DeleteImport gameId={game.id} />
        </Sheet>
      )}
      {tried && (
        <Sheet title={reviewWords.decision(tried)} onClose={close}>
          <TryAgain
            mistake={tried}
            onSolution={() => {
              navigate(path + location.hash, { replace: true });
              reading.toMistake(tried);
            }}
          />
        </Sheet>
      )}
    </>
  );
}
