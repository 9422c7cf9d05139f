import {
  type League,
  type LeagueCell,
  LeagueFormat,
  type LeagueStanding,
} from "../gen/arboretum/v1/leagues_pb";
import { Waiting } from "../shell/Loaded";
import { More } from "../shell/paging";
import { classes } from "../table/cards";
import { figure } from "../words/general";
import { crossTable as words, standings as standingsWords } from "../words/pairings";
import { replayPath } from "./api";
import { RowHeading, WideTable } from "./Standings";
import type { LeagueProps } from "./useLeague";

/** A column for each opponent where everybody meets everybody in pairs, and else for each round. */
export function CrossTable({ league, standings, withCells, more }: LeagueProps) {
  if (!withCells) return <Waiting />;
  const { format, tableSize } = league.settings ?? {};
  const byOpponent = format !== LeagueFormat.SWISS && tableSize === 2;
  const length = byOpponent ? league.players : league.rounds;
  const columns = Array.from({ length }, (_, at) => at + 1);
  const nameAt = (position: number) =>
    standings[position - 1]?.player?.name ?? words.numbered(position);
  const cellsIn = (line: LeagueStanding, column: number) =>
    line.cells.filter((cell) => (byOpponent ? cell.opponents[0] : cell.round) === column);
  return (
    <>
      <WideTable label={words.title} class="cross">
        <thead>
          <tr>
            <th scope="col">{standingsWords.player}</th>
            <th scope="col">{standingsWords.points}</th>
            {columns.map((column) => (
              <th key={column} scope="col" title={byOpponent ? nameAt(column) : undefined}>
                {byOpponent ? column : words.round(column)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {standings.map((line) => (
            <tr key={line.position} class={classes(line.mine && "mine")}>
              <RowHeading line={line} number={line.position} />
              <td class="total">{figure(line.points)}</td>
              {columns.map((column) => (
                <td key={column} class={classes(byOpponent && column === line.position && "self")}>
                  {cellsIn(line, column).map((cell) => (
                    <Cell
                      key={cell.pairing}
                      league={league}
                      cell={cell}
                      said={words.said(line.player?.name ?? "", cell, cell.opponents.map(nameAt))}
                      withOpponents={!byOpponent}
                    />
                  ))}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </WideTable>
      <More more={more} />
      <p class="small">{words.key(byOpponent)}</p>
    </>
  );
}

function Cell(props: { league: League; cell: LeagueCell; said: string; withOpponents: boolean }) {
  const { league, cell, said } = props;
  const content = (
    <>
      <b>{words.mark(cell)}</b>
      {props.withOpponents && <small>{words.opponents(cell)}</small>}
    </>
  );
  return cell.hasReplay ? (
    <a href={replayPath(league, cell.gameId)} aria-label={words.replayOf(said)} title={said}>
      {content}
    </a>
  ) : (
    <span role="img" aria-label={said} title={said}>
      {content}
    </span>
  );
}
