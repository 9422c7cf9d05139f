import type { ComponentChildren } from "preact";

import type { SpeciesScore } from "../gen/arboretum/v1/scores_pb";
import { sentences } from "../words/general";
import { scores } from "../words/scores";
import { speciesName, table } from "../words/table";
import { classes, letterOf } from "./cards";
import type { Scored } from "./scored";
import { SeatMark } from "./SeatMark";
import { TreeArt } from "./TreeArt";

/** Each species' points by player, from the first player to the last. */
export function ScoreTable({ players }: { players: Scored[] }) {
  const ranked = players.toSorted((a, b) => a.score.rank - b.score.rank);
  const totals = ranked.filter((each) => !each.left).map((each) => each.score.total);
  const lines = ranked.flatMap(({ score }) => score.species);
  const legend = sentences([
    lines.some(isLost) && scores.struckOut,
    lines.some((line) => line.mayScore && !line.pathPoints) && scores.zero,
  ]);
  const cells = (content: (player: Scored) => ComponentChildren) =>
    ranked.map((player) => (
      <td key={player.score.seat} class={classes(player.score.winner && "winner")}>
        {content(player)}
      </td>
    ));
  return (
    <div class="score-table" role="group" aria-label={scores.table} tabIndex={0}>
      <table>
        {legend && <caption>{legend}</caption>}
        <thead>
          <tr>
            <th scope="col">{scores.species}</th>
            {ranked.map(({ score, name, you }) => (
              <th key={score.seat} scope="col" class={classes(score.winner && "winner")}>
                <SeatMark seat={score.seat} />
                <bdi>{you ? table.you : name}</bdi>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {ranked[0]?.score.species.map(({ species }, at) => (
            <tr key={species}>
              <th scope="row">
                <span>
                  <TreeArt letter={letterOf(species)} />
                  <span>{speciesName(species)}</span>
                </span>
              </th>
              {cells(({ score }) => points(score.species[at]))}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr class="totals">
            <th scope="row">{scores.total}</th>
            {cells(({ score }) => score.total)}
          </tr>
          {new Set(totals).size < totals.length && (
            <tr>
              <th scope="row">{scores.tieBreak}</th>
              {cells(({ score }) => score.speciesPlanted)}
            </tr>
          )}
        </tfoot>
      </table>
    </div>
  );
}

function isLost(line: SpeciesScore): boolean {
  return !line.mayScore && line.pathPoints > 0;
}

function points(line?: SpeciesScore) {
  if (!line?.pathPoints) return <small>{line?.mayScore ? 0 : scores.mayNot}</small>;
  if (line.mayScore) return <b>{line.pathPoints}</b>;
  return (
    <s role="img" aria-label={scores.lostPath(line.pathPoints)}>
      {line.pathPoints}
    </s>
  );
}
