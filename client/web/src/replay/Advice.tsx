/** The coach's moves, chances and reasons, as a review and a hint both show them. */

import { type Reason, ReasonKind } from "../gen/arboretum/v1/reasons_pb";
import type { Mistake } from "../gen/arboretum/v1/review_service_pb";
import { Sentence } from "../table/Card";
import { percent } from "../words/general";
import { moveInWords, review as words } from "../words/review";
import { Badges, type MarkKind } from "./marks";

export function PlayedAndBetter({ mistake }: { mistake: Mistake }) {
  const line = (kind: MarkKind, chance: number) => (
    <p class="move">
      <span aria-hidden="true">
        <Badges marks={[{ kind }]} />
      </span>
      <span>
        <b>{words.lead[kind]}</b> <Sentence text={moveInWords(mistake[kind], mistake.game)} />
      </span>
      <span class="chance">
        <b>{percent(chance)}</b> <small>{words.toWin}</small>
      </span>
    </p>
  );
  return (
    <>
      {line("played", mistake.winChance)}
      {line("better", mistake.betterWinChance)}
    </>
  );
}

/** The sentence that no reason was found says itself that it is an estimate. */
export function Reasons({ reasons }: { reasons: Reason[] }) {
  return (
    <ul class="reasons">
      {reasons.map(({ text, kind, estimate }) => (
        <li key={text}>
          <Sentence text={text} />{" "}
          {estimate && kind !== ReasonKind.NONE_FOUND && <small>{words.estimate}</small>}
        </li>
      ))}
    </ul>
  );
}
