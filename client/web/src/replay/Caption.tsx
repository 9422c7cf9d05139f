import type { ComponentChildren } from "preact";

import { Sentence } from "../table/Card";
import { scoredPlayers } from "../table/scored";
import { replay as words } from "../words/replay";
import { outcome } from "../words/scores";
import { PlayedAndBetter } from "./Advice";
import type { Reading } from "./useReplay";

/** What has just happened. Its box keeps one size, so that the table below never moves. */
export function Caption(props: {
  reading: Reading;
  onScores: () => void;
  children: ComponentChildren;
}) {
  const { now, mistake, viewer, playing } = props.reading;
  const { result } = now.game;
  const [headline, how] = outcome(now.game, scoredPlayers(now.game));
  return (
    <div class="caption">
      <section aria-label={words.caption} aria-live={playing ? "off" : "polite"} tabIndex={0}>
        {props.children}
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
            {viewer.open && <Comments comments={now.comments} />}
          </>
        )}
      </section>
      {result && (
        <button class="button" onClick={props.onScores}>
          {words.why}
        </button>
      )}
    </div>
  );
}

export function Comments({ comments }: { comments: string[] }) {
  return (
    <>
      {comments.map((comment, at) => (
        <blockquote key={at} dir="auto">
          {comment}
        </blockquote>
      ))}
    </>
  );
}
