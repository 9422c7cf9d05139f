import { create } from "@bufbuild/protobuf";

import { TreeSchema } from "../gen/arboretum/v1/cards_pb";
import { Arboretum } from "../table/Arboretum";
import { Sentence } from "../table/Card";
import { cardNamed, cellNamed, EVERY_SPECIES } from "../table/cards";
import { SpeciesKey } from "../table/SpeciesKey";
import { lessonWords, rules } from "../words/lessons";

const EXAMPLE = { O1: "0,1", M3: "1,1", O5: "1,0", O8: "2,0", W2: "2,1", J6: "3,1" };
const trees = Object.entries(EXAMPLE).map(([card, cell]) =>
  create(TreeSchema, { card: cardNamed(card), cell: cellNamed(cell) }),
);
const path = { species: cardNamed("O1").species, cards: ["O1", "M3", "O5", "O8"].map(cardNamed) };

export function Rules({ Heading = "h3" }: { Heading?: "h2" | "h3" }) {
  return (
    <div class="rules">
      {rules().map(({ title, paragraphs, picture }) => (
        <section key={title}>
          <Heading>{title}</Heading>
          {picture === "path" && (
            <Arboretum label={lessonWords.example} trees={trees} paths={[path]} onlyPaths />
          )}
          {paragraphs.map((text) => (
            <p key={text}>
              <Sentence text={text} />
            </p>
          ))}
          {picture === "species" && <SpeciesKey species={EVERY_SPECIES} />}
        </section>
      ))}
    </div>
  );
}
