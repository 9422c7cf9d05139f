import type { Lead } from "../gen/arboretum/v1/reasons_pb";
import { classes, letterOf } from "../table/cards";
import { TreeArt } from "../table/TreeArt";
import { percent } from "../words/general";
import { leads as words } from "../words/review";

/** A seat's chance of the right to score each species. A review from an earlier release has none. */
export function Leads({ title, leads }: { title: string; leads: Lead[] }) {
  if (!leads.length) return null;
  return (
    <div class="leads" role="group" aria-label={title}>
      <p class="small" aria-hidden="true">
        {title}
      </p>
      <span class="chips">
        {leads.map((lead) => {
          const [letter, said] = [letterOf(lead.species), words.said(lead)];
          return (
            <span
              key={letter}
              class={classes("chip", letter)}
              role="img"
              aria-label={said}
              title={said}
            >
              <TreeArt letter={letter} />
              {letter}: {percent(lead.chance)}
            </span>
          );
        })}
      </span>
    </div>
  );
}
