/** Showing moves on a table where they haven't been made. */

import type { Action } from "../gen/arboretum/v1/cards_pb";
import { review as words } from "../words/review";

export type MarkKind = "played" | "better";

export interface Mark {
  kind: MarkKind;
  action: Action["kind"];
}

export function marksOf(moves: Partial<Record<MarkKind, Action[]>>): Mark[] {
  return (["played", "better"] as const).flatMap(
    (kind) => moves[kind]?.map((action) => ({ kind, action: action.kind })) ?? [],
  );
}

/** Each kind has a shape as well as a colour. */
export function Badges({ marks }: { marks: Pick<Mark, "kind">[] }) {
  return (
    <span class="marks">
      {marks.map(({ kind }) => (
        <span key={kind} class={`mark ${kind}`} role="img" aria-label={words.marks[kind]} />
      ))}
    </span>
  );
}
