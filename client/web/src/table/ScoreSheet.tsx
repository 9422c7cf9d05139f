/** The end of a game: who won, and for each species who may score it, why, and along which path. */

import type { ComponentChildren } from "preact";

import type { SpeciesScore } from "../gen/arboretum/v1/scores_pb";
import { inPoints } from "../words/general";
import { scores } from "../words/scores";
import { speciesName, table } from "../words/table";
import { Arboretum } from "./Arboretum";
import { Chip, Chips } from "./Card";
import { cardName, classes, letterOf } from "./cards";
import type { Scored } from "./scored";
import { SeatMark } from "./SeatMark";
import { TreeArt } from "./TreeArt";

/** The players from first to last, each with the paths that they score. */
export function Ranking(props: {
  players: Scored[];
  nameOf?: (seat: number) => ComponentChildren;
}) {
  const { players, nameOf } = props;
  const ranked = [...players].sort((a, b) => a.score.rank - b.score.rank);
  return (
    <ol class="ranking">
      {ranked.map(({ score, name, left, trees }) => (
        <li key={score.seat} class={classes(score.winner && "winner")}>
          <h2>
            <span class="rank">{scores.place(score.rank)}</span>
            <SeatMark seat={score.seat} />
            <span class="name">{nameOf?.(score.seat) ?? name}</span>
            {!!left && <small>{scores.left(left)}</small>}
            {score.species.length > 0 && <b>{inPoints(score.total)}</b>}
          </h2>
          <Arboretum
            label={table.arboretumOf(name)}
            trees={trees}
            paths={score.species.filter(counts).map(drawn)}
          />
        </li>
      ))}
    </ol>
  );
}

export function ScoreSheet({ players }: { players: Scored[] }) {
  const species = players[0]?.score.species.map((line) => line.species) ?? [];
  return (
    <div class="score-sheet">
      {species.map((each, at) => {
        const lines = players.flatMap((player) => {
          const line = player.score.species[at];
          return line ? [{ ...player, line }] : [];
        });
        return (
          <section key={each} class={letterOf(each)}>
            <h3>
              <TreeArt letter={letterOf(each)} />
              {speciesName(each)}
            </h3>
            <p>{scores.why(lines)}</p>
            {lines.map((player) => (
              <SpeciesLine key={player.score.seat} {...player} />
            ))}
          </section>
        );
      })}
    </div>
  );
}

function SpeciesLine({ score, name, hand, trees, line }: Scored & { line: SpeciesScore }) {
  const held = hand.filter((card) => card.species === line.species);
  return (
    <div class={classes("species-line", line.mayScore && "may-score")}>
      <div class="holding">
        <SeatMark seat={score.seat} />
        <span class="name">{name}</span>
        <span class="chips">
          {held.map((card) => (
            <Chip
              key={cardName(card)}
              card={card}
              struck={line.eightCancelled && card.value === 8}
            />
          ))}
          <small>{scores.inHand(line.handSum)}</small>
        </span>
        <b>{line.mayScore ? scores.earned(line.pathPoints) : scores.mayNot}</b>
      </div>
      {counts(line) ? (
        <div class="scored-path">
          <Arboretum
            label={scores.pathOf(name, speciesName(line.species))}
            trees={trees}
            paths={[drawn(line)]}
            onlyPaths
          />
          <p>
            <Chips cards={line.path} />
            <small>{scores.sum(line)}</small>
          </p>
        </div>
      ) : (
        (line.mayScore || line.pathPoints > 0) && (
          <small>{line.mayScore ? scores.noPath : scores.lostPath(line.pathPoints)}</small>
        )
      )}
    </div>
  );
}

export function counts(line: SpeciesScore): boolean {
  return line.mayScore && line.pathPoints > 0;
}

export function drawn(line: SpeciesScore) {
  return { species: line.species, cards: line.path };
}
