/** The replay, as both the page and the exported file show it. It calls no server. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { Status } from "../gen/arboretum/v1/game_pb";
import { Select } from "../shell/fields";
import { replay as words } from "../words/replay";
import { About } from "./About";
import { Caption } from "./Caption";
import { Controls } from "./Controls";
import { ReviewPanel, type ReviewTools } from "./ReviewPanel";
import { Scores } from "./Scores";
import { Tabletop, WholePiles } from "./Tabletop";
import { Turns } from "./Turns";
import type { Reading } from "./useReplay";
import { useWide } from "./useWide";

type Tab = keyof typeof words.tabs;

export function ReplayView(props: {
  reading: Reading;
  /** At the start of the top bar. */
  before?: ComponentChildren;
  /** In the top bar, after the title. */
  actions?: ComponentChildren;
  /** At the end of "About". */
  about?: ComponentChildren;
  review?: ReviewTools;
  firstTab?: Tab;
  /** Without this, comments are only shown. */
  onComment?: () => void;
}) {
  const { reading } = props;
  const { replay, place, now } = reading;
  const wide = useWide();
  const [chosen, setTab] = useState<Tab>(props.firstTab ?? "table");
  // A wide screen always shows the table, and has a panel beside it.
  const tab = wide && chosen === "table" ? "turns" : chosen;
  useLayoutEffect(() => {
    if (reading.mistake) setTab("review");
  }, [reading.mistake?.revision]);
  useLayoutEffect(() => scrollTo(0, 0), []);

  const reviewable = props.review ?? replay.reviews.length;
  const tabs = (Object.keys(words.tabs) as Tab[]).filter((each) =>
    each === "table" ? !wide : each !== "review" || reviewable,
  );
  const holders = replay.viewers.flatMap(({ seat }) => (seat ? [seat] : []));
  return (
    <div class="replay" data-tab={tab}>
      <header>
        {props.before}
        <h1>{words.title(now.game)}</h1>
        {props.actions}
        <Select
          label={words.seenAs}
          value={place.viewer}
          onChange={reading.seeAs}
          choices={replay.viewers.map((viewer, at) => [at, words.viewer(viewer, now.game)])}
        />
      </header>
      <main>
        <Caption reading={reading} onScores={() => setTab("score")} onComment={props.onComment}>
          {place.mistyped && <p class="warning">{words.mistyped}</p>}
          {now.game.status === Status.RUNNING && holders.length > 0 && (
            <p class="warning">{words.secret(now.game, holders)}</p>
          )}
        </Caption>
        <Tabletop reading={reading} wide={wide} />
        <div class="replay-panel">
          <div class="seat-tabs" role="group" aria-label={words.panels}>
            {tabs.map((each) => (
              <button key={each} aria-pressed={each === tab} onClick={() => setTab(each)}>
                {words.tabs[each]}
              </button>
            ))}
          </div>
          {tab !== "table" && (
            <section key={tab} aria-label={words.tabs[tab]} tabIndex={0}>
              {tab === "turns" && <Turns reading={reading} onPick={() => setTab("table")} />}
              {tab === "review" && <ReviewPanel reading={reading} tools={props.review} />}
              {tab === "score" && <Scores reading={reading} />}
              {tab === "piles" && <WholePiles game={now.game} />}
              {tab === "about" && <About replay={replay}>{props.about}</About>}
            </section>
          )}
        </div>
        <Controls reading={reading} />
      </main>
    </div>
  );
}
