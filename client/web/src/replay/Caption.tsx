import type { ComponentChildren } from "preact";

import { Icon } from "../shell/Icon";
import { Sentence } from "../table/Card";
import { scoredPlayers } from "../table/scored";
import { commenting } from "../words/comments";
import { replay as words } from "../words/replay";
import { outcome } from "../words/scores";
import { PlayedAndBetter } from "./Advice";
import type { Reading, Signed } from "./useReplay";

/** What has just happened. Only a comment makes its box grow. */
export function Caption(props: {
  reading: Reading;
  onScores: () => void;
  onComment?: () => void;
  children: ComponentChildren;
}) {
  const { now, mistake, viewer, playing, turn, commentsOn } = props.reading;
  const { result } = now.game;
  const [headline, how] = outcome(now.game, scoredPlayers(now.game));
  return (
    <div class="caption">
      <section aria-label={words.caption} aria-live={playing ? "off" : "polite"} tabIndex={0}>
        {props.children}
        <Comments
          written={commentsOn(turn)}
          imported={viewer.open && !mistake ? now.comments : []}
        />
        {mistake ? (
          <PlayedAndBetter mistake={mistake} />
        ) : (
          <>
            {result && (
              <p class="outcome">
                <b>{words.stopped(headline)}</b> {how}
              </p>
            )}
            <p>
              <Sentence text={now.story} />
            </p>
          </>
        )}
      </section>
      {result && (
        <button class="button" onClick={props.onScores}>
          {words.why}
        </button>
      )}
      {props.onComment && (
        <button
          class="icon-button"
          aria-label={commenting.open}
          title={commenting.open}
          onClick={props.onComment}
        >
          <Icon name="chat" />
        </button>
      )}
    </div>
  );
}

/** What players have written about a turn, and what its record came with. */
export function Comments({ written, imported }: { written: Signed[]; imported: string[] }) {
  return (
    <>
      {written.map(({ name, text }) => (
        <blockquote key={name ?? ""}>
          <b>{name ? commenting.by(name) : commenting.mine}</b> <bdi>{text}</bdi>
        </blockquote>
      ))}
      {imported.map((comment, at) => (
        <blockquote key={at} dir="auto">
          {comment}
        </blockquote>
      ))}
    </>
  );
}
