import { useState } from "preact/hooks";

import { Species } from "../gen/arboretum/v1/cards_pb";
import { CardFace } from "../table/Card";
import { cardNamed, EVERY_SPECIES, letterOf } from "../table/cards";
import { TreeArt } from "../table/TreeArt";
import { scorer as words } from "../words/scorer";
import { cardInFull, speciesName } from "../words/table";

const VALUES = [1, 2, 3, 4, 5, 6, 7, 8];

/** A species, and then one of its cards. */
export function CardPicker({
  used,
  onPick,
}: {
  used: Set<string>;
  /** Without this, no card can be picked. */
  onPick?: (card: string) => void;
}) {
  const [chosen, choose] = useState(Species.OAK);
  return (
    <div class="card-picker">
      <div class="species" role="group" aria-label={words.species}>
        {EVERY_SPECIES.map((species) => (
          <button
            key={species}
            aria-label={speciesName(species)}
            aria-pressed={species === chosen}
            onClick={() => choose(species)}
          >
            <TreeArt letter={letterOf(species)} />
            <b data-text={letterOf(species)} />
            <span data-text={speciesName(species)} />
          </button>
        ))}
      </div>
      <div class="values" role="group" aria-label={speciesName(chosen)}>
        {VALUES.map((value) => `${letterOf(chosen)}${value}`).map((card) => (
          <button
            key={card}
            aria-label={cardInFull(cardNamed(card))}
            disabled={!onPick || used.has(card)}
            onClick={() => onPick?.(card)}
          >
            <CardFace card={cardNamed(card)} />
          </button>
        ))}
      </div>
    </div>
  );
}
