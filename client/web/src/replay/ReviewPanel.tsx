import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Mistake, Review } from "../gen/arboretum/v1/review_service_pb";
import { Select } from "../shell/fields";
import { classes } from "../table/cards";
import { percent } from "../words/general";
import { leads, review as words } from "../words/review";
import { seatName } from "../words/table";
import { isWorst, mayRead } from "./address";
import { PlayedAndBetter, Reasons } from "./Advice";
import { Chart } from "./Chart";
import { Leads } from "./Leads";
import type { Reading } from "./useReplay";

/** What needs a server, and so is missing from the exported file. */
export interface ReviewTools {
  /** Whose review to show first. */
  seat?: number;
  start: (seat: number) => ComponentChildren;
  tryAgain?: (mistake: Mistake) => void;
}

/** One seat's at a time: each rests on other knowledge, so their chances needn't add up. */
export function ReviewPanel({ reading, tools }: { reading: Reading; tools?: ReviewTools }) {
  const { now, viewer, reviews, mistake } = reading;
  const [chosen, choose] = useState(mistake?.game?.viewerSeat ?? tools?.seat ?? reviews[0]?.seat);
  const all = tools ? now.game.seats : reviews;
  const seats = all.map(({ seat }) => seat).filter((seat) => mayRead(viewer, seat));
  const seat = seats.find((each) => each === chosen) ?? seats[0];
  if (!seat) return <p>{words.notForThisViewer}</p>;
  const review = reviews.find((each) => each.seat === seat);
  return (
    <>
      {seats.length > 1 && (
        <Select
          label={words.whose}
          value={seat}
          onChange={choose}
          choices={seats.map((each) => [each, seatName(now.game, each)])}
        />
      )}
      {!review ? (
        tools?.start(seat)
      ) : review.finished ? (
        <Findings reading={reading} review={review} tryAgain={tools?.tryAgain} />
      ) : (
        <label class="field">
          {words.underWay}
          <progress value={review.progress} />
        </label>
      )}
    </>
  );
}

function Findings(props: { reading: Reading; review: Review; tryAgain?: ReviewTools["tryAgain"] }) {
  const { reading, review } = props;
  const { now, viewer, positions, place } = reading;
  const name = seatName(now.game, review.seat);
  if (!review.turns.length) return <p>{words.noMoves(name)}</p>;

  const mistakes = review.mistakes.toSorted((a, b) => a.revision - b.revision);
  const following = positions[place.step + 1]?.game.revision ?? Infinity;
  const later = viewer.open ? [] : mistakes.filter((each) => each.revision >= following);
  const points = review.turns
    .filter(({ turn }) => viewer.open || turn <= reading.turnsOver)
    .map(({ turn, winChance }) => {
      return { turn, value: winChance, marked: mistakes.some((each) => each.turn === turn) };
    });
  const [next] = later;
  const last = review.turns.findLast(({ turn }) => turn <= reading.turnsOver);
  return (
    <>
      {last && !reading.mistake && <Leads title={leads.after(last.turn)} leads={last.leads} />}
      {!mistakes.length && <p class="note">{words.noMistakes}</p>}
      {mistakes
        .filter((each) => !later.includes(each))
        .map((each) => (
          <MistakeCard key={each.revision} {...props} mistake={each} />
        ))}
      {next && (
        <button class="button" onClick={() => reading.toMistake(next)}>
          {words.nextMistake}
        </button>
      )}
      <Chart
        reading={reading}
        title={words.chart}
        lines={[{ seat: review.seat, name, points }]}
        most={1}
        spell={percent}
      />
      <p class="small">{words.basis(name)}</p>
    </>
  );
}

/** It keeps the better move to itself until it is opened, so that one can look for it first. */
function MistakeCard(props: {
  reading: Reading;
  mistake: Mistake;
  tryAgain?: ReviewTools["tryAgain"];
}) {
  const { reading, mistake, tryAgain } = props;
  const open = reading.mistake?.revision === mistake.revision;
  const card = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // Only the panel may scroll, and `scrollIntoView` would move the page too.
    if (open) card.current?.parentElement?.scrollTo(0, card.current.offsetTop - 4);
  }, [open]);
  return (
    <div ref={card} class={classes("mistake", open && "open")}>
      <h2>
        {words.decision(mistake)}{" "}
        {isWorst(reading.reviews, mistake) && <em class="verdict">{words.worst}</em>}
      </h2>
      {open ? (
        <>
          <PlayedAndBetter mistake={mistake} />
          <p class="small">{words.compared}</p>
          <Reasons reasons={mistake.reasons} />
          <Leads title={leads.before} leads={mistake.leads} />
        </>
      ) : (
        <p>{words.cost(mistake)}</p>
      )}
      <div class="buttons even">
        {tryAgain && (
          <button class="button primary" onClick={() => tryAgain(mistake)}>
            {words.tryAgain}
          </button>
        )}
        {!open && (
          <button class="button" onClick={() => reading.toMistake(mistake)}>
            {words.show}
          </button>
        )}
      </div>
    </div>
  );
}
