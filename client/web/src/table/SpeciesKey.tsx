import type { Species } from "../gen/arboretum/v1/cards_pb";
import { speciesName } from "../words/table";
import { letterOf } from "./cards";
import { TreeArt } from "./TreeArt";

/** Each species' picture, letter and name. The letters come from the English names. */
export function SpeciesKey({ species }: { species: Species[] }) {
  return (
    <ul class="species-key">
      {species.map((each) => (
        <li key={each}>
          <TreeArt letter={letterOf(each)} />
          <b>{letterOf(each)}</b> {speciesName(each)}
        </li>
      ))}
    </ul>
  );
}
