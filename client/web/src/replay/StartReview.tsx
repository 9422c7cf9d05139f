import { useEffect } from "preact/hooks";

import { ask, replays, reviews } from "../api/client";
import type { Replay } from "../gen/arboretum/v1/replays_pb";
import type { Review } from "../gen/arboretum/v1/review_service_pb";
import { account } from "../login/session";
import { ActionButton } from "../shell/actions";
import { useLoading } from "../shell/loading";
import { navigate } from "../shell/router";
import { records } from "../words/replay";
import { review as words } from "../words/review";
import { seatName } from "../words/table";

const FOLLOW_MS = 1000;

/** The game's reviews, followed while any is under way, and a function that asks for them anew. */
export function useReviews(replay: Replay, admitted: boolean): [Review[], () => void] {
  const gameId = replay.game?.id;
  const { data, error, reload } = useLoading(
    async (stop) => admitted && ask(reviews.listReviews, { gameId }, { stop }),
    [admitted],
  );
  useEffect(() => {
    if (!error && !(data && data.reviews.some((each) => !each.finished))) return;
    const timer = setTimeout(reload, error ? 5 * FOLLOW_MS : FOLLOW_MS);
    return () => clearTimeout(timer);
  }, [data, error]);
  return [data ? data.reviews : replay.reviews, reload];
}

export function StartReview(props: {
  replay: Replay;
  admitted: boolean;
  seat: number;
  onStarted: () => void;
}) {
  const { replay, seat } = props;
  const { game } = replay;
  async function start() {
    await ask(reviews.startReview, { gameId: game?.id, seat });
    props.onStarted();
  }
  async function keep() {
    const kept = await ask(replays.importGame, { text: replay.recordText });
    navigate(`/game/${kept.game?.id ?? ""}/replay/review`);
  }

  if (game && props.admitted) {
    return (
      <>
        <p>{words.offer(seatName(game, seat))}</p>
        <ActionButton look="primary" action={start}>
          {words.start}
        </ActionButton>
      </>
    );
  }
  if (game?.id) return <p>{words.none}</p>;
  return (
    <>
      <p>{records.keepToReview}</p>
      {account.value && <ActionButton action={keep}>{records.keep}</ActionButton>}
    </>
  );
}
