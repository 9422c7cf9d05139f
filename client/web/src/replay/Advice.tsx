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

const VERDICTS = [ReasonKind.NONE_FOUND, ReasonKind.OUTWEIGHED, ReasonKind.CLOSE_CALL];

/** The signs only repeat the text, which says whose side a reason is on, and what is an estimate. */
export function Reasons({ reasons }: { reasons: Reason[] }) {
  const sign = ({ kind, against }: Reason) => (VERDICTS.includes(kind) ? "" : against ? "−" : "+");
  return (
    <ul class="reasons">
      {reasons.map((reason) => (
        <li key={reason.text} style={{ listStyleType: `"${sign(reason)} "` }}>
          <Sentence text={reason.text} />
        </li>
      ))}
    </ul>
  );
}
