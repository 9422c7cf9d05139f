import { useEffect } from "preact/hooks";

import { ask, games } from "../api/client";
import type { GameView } from "../gen/arboretum/v1/game_pb";
import type { DescribeGameResponse } from "../gen/arboretum/v1/game_service_pb";
import { useLoading } from "../shell/loading";
import { useScrolledToEnd } from "../shell/scrolling";
import { Sentence } from "../table/Card";
import { classes } from "../table/cards";
import { play } from "../words/play";
import type { LiveGame } from "./live";

const PRESENCE_MS = 15_000;

export type Description = DescribeGameResponse | undefined;

/** The server's sentences. During the viewer's own turn they stay as they were when it began. */
export function useDescription(live: LiveGame, game: GameView): Description {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const request = { gameId: game.id, seat: game.viewerSeat, timeZone };
  const moment = game.legalActions.length ? game.turn?.number : game.tag;
  const { data, reload } = useLoading(
    (stop) => ask(games.describeGame, request, { stop, token: live.token }),
    [moment, game.viewerSeat],
  );
  // No event tells that an invited bot has gone offline, or is back.
  const awaitsBot = !game.result && game.seats.some((seat) => seat.invited?.isBot);
  useEffect(() => {
    const timer = awaitsBot ? setInterval(reload, PRESENCE_MS) : undefined;
    return () => clearInterval(timer);
  }, [awaitsBot]);
  return data;
}

/** Which invited bots are offline, and why invitations were declined. */
export function Invitations({ game, description }: { game: GameView; description: Description }) {
  if (description?.revision !== game.revision || !description.invitations.length) return null;
  return (
    <p class="warning" role="status">
      {description.invitations.join(" ")}
    </p>
  );
}

/** The whole game, with what is new since the viewer's last turn marked. */
export function Story({ description }: { description: Description }) {
  const { recent = [], story = [] } = description ?? {};
  const box = useScrolledToEnd<HTMLOListElement>(story.length);
  const firstNew = story.length - recent.length;
  return (
    <ol class="story" ref={box} tabIndex={0} aria-label={play.story}>
      {story.map((sentence, at) => (
        <li key={at} class={classes(at >= firstNew && "recent")}>
          {at === firstNew && at > 0 && <small>{play.sinceYourTurn}</small>}
          <Sentence text={sentence} />
        </li>
      ))}
    </ol>
  );
}

/** Reads the news out to a screen reader. */
export function Announcer({ description }: { description: Description }) {
  return (
    <div class="unseen" role="log">
      {description?.recent.map((sentence) => (
        <p key={sentence}>
          <Sentence text={sentence} />
        </p>
      ))}
    </div>
  );
}
