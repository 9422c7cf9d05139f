import { Prospect, type Right } from "../gen/arboretum/v1/game_pb";
import { speciesName, table } from "../words/table";
import { classes, letterOf } from "./cards";
import { TreeArt } from "./TreeArt";

const MARKS: Partial<Record<Prospect, string>> = {
  [Prospect.CERTAIN]: "certain",
  [Prospect.LOST]: "lost",
};

/** The hand's sum for each species, and whether that has settled the right to score it. */
export function Sums({ rights }: { rights: Right[] }) {
  return (
    <div class="sums" role="group" aria-label={table.sums}>
      {rights.map(({ species, handSum, prospect }) => {
        const said = table.sum(speciesName(species), handSum, prospect);
        return (
          <span
            key={species}
            class={classes("sum", MARKS[prospect], !handSum && "none")}
            role="img"
            aria-label={said}
            title={said}
          >
            <TreeArt letter={letterOf(species)} />
            {handSum}
          </span>
        );
      })}
    </div>
  );
}
