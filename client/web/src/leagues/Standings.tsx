import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import {
  type LeagueStanding,
  LeagueStatus,
  type LeagueTieBreak,
} from "../gen/arboretum/v1/leagues_pb";
import { Icon } from "../shell/Icon";
import { More } from "../shell/paging";
import { PlayerName } from "../shell/PlayerName";
import { classes } from "../table/cards";
import { figure } from "../words/general";
import { standings as words } from "../words/pairings";
import type { LeagueProps } from "./useLeague";

interface Column {
  name: string;
  value: (line: LeagueStanding) => number;
  /** The key of the tie-break that it shows. */
  tieBreak?: string;
}

/** Where there is no room for the `detail` columns, each name has a `brief` under it instead. */
export function Standings(props: LeagueProps) {
  const { league, details, standings, more } = props;
  if (league.status === LeagueStatus.FORMING || !standings.length) return <Entries {...props} />;
  const own = details.ownStanding;
  const lines = own && !standings.some((each) => each.mine) ? [...standings, own] : standings;
  const larger = league.settings?.tableSize !== 2;
  const columns = [...countsOf(lines, larger), ...tieBreaksOf(details.tieBreaks)];
  const decided = lines.some((line) => line.decidedBy);
  return (
    <>
      <WideTable label={words.title} class="standings">
        <thead>
          <tr>
            <th scope="col">{words.player}</th>
            <th scope="col">{words.points}</th>
            {columns.map(({ name }) => (
              <th key={name} scope="col" class="detail">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {lines.map((line) => (
            <tr key={line.position} class={classes(line.mine && "mine")}>
              <RowHeading line={line} number={line.rank} rating={words.ratingOf(line)}>
                <small class="brief">{words.results(line, larger)}</small>
                <Decider line={line} tieBreaks={details.tieBreaks} />
              </RowHeading>
              <td class="total">{figure(line.points)}</td>
              {columns.map(({ name, value, tieBreak }) => (
                <td key={name} class="detail">
                  {tieBreak === line.decidedBy ? (
                    <mark>
                      {figure(value(line))}
                      <span class="unseen">{words.decided}</span>
                    </mark>
                  ) : (
                    figure(value(line))
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </WideTable>
      {decided && <p class="small">{words.markMeans}</p>}
      <More more={more} />
      <section>
        <h2>{words.howRanked}</h2>
        <p>
          {details.scoring} {words.tiesBrokenBy}
        </p>
        <ol class="terms">
          {details.tieBreaks.map(({ name, description }) => (
            <li key={name}>
              <b>{name}.</b> {description}
            </li>
          ))}
        </ol>
      </section>
    </>
  );
}

function countsOf(lines: LeagueStanding[], larger: boolean): Column[] {
  const names = words.counts;
  const rare: Column[] = [
    { name: names.walkovers, value: (line) => line.walkovers },
    { name: names.byes, value: (line) => line.byes },
  ];
  return [
    { name: names.won, value: (line) => line.won, tieBreak: "wins" },
    { name: names.tied, value: (line) => line.drawn },
    ...(larger ? [{ name: names.middle, value: (line: LeagueStanding) => line.middle }] : []),
    { name: larger ? names.last : names.lost, value: (line) => line.lost - line.middle },
    ...rare.filter(({ value }) => lines.some(value)),
  ];
}

/** That by wins has its column among the counts. */
function tieBreaksOf(tieBreaks: LeagueTieBreak[]): Column[] {
  return tieBreaks
    .map(({ name, key }, at): Column => ({
      name,
      value: (line) => line.tieBreaks[at] ?? 0,
      tieBreak: key,
    }))
    .filter(({ tieBreak }) => tieBreak !== "wins");
}

function Decider({ line, tieBreaks }: { line: LeagueStanding; tieBreaks: LeagueTieBreak[] }) {
  const at = tieBreaks.findIndex(({ key }) => key === line.decidedBy);
  if (at < 0) return null;
  return (
    <small class="brief">
      <mark>{words.tieBreak(tieBreaks[at]?.name ?? "", line.tieBreaks[at] ?? 0)}</mark>
    </small>
  );
}

/** Before the start there is only who has joined, and who is invited. */
function Entries({ details, standings, more }: LeagueProps) {
  if (!standings.length && !details.invited.length) return <p class="state">{words.nobody}</p>;
  return (
    <>
      <ul class="rows seats">
        {standings.map(({ position, player, mine }) => (
          <li key={position}>
            <PlayerName player={player} />
            <small>{mine && words.you}</small>
          </li>
        ))}
        {details.invited.map((player) => (
          <li key={player.accountId} class="absent">
            <PlayerName player={player} />
            <small>{words.invited}</small>
          </li>
        ))}
      </ul>
      <More more={more} />
    </>
  );
}

/** It scrolls sideways by itself, under a first column that stays. */
export function WideTable(props: { label: string; class?: string; children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  const [overflows, setOverflows] = useState(false);
  useLayoutEffect(() => {
    const shown = box.current;
    if (!shown) return;
    const watcher = new ResizeObserver(() => setOverflows(shown.scrollWidth > shown.clientWidth));
    for (const each of [shown, ...shown.children]) watcher.observe(each);
    return () => watcher.disconnect();
  }, []);
  return (
    <>
      <div ref={box} class="wide-table" role="region" aria-label={props.label} tabIndex={0}>
        <table class={props.class}>{props.children}</table>
      </div>
      {overflows && <small class="goes-on">{words.scroll}</small>}
    </>
  );
}

export function RowHeading(props: {
  line: LeagueStanding;
  number: number;
  rating?: string;
  children?: ComponentChildren;
}) {
  const { line } = props;
  const note = words.note(line);
  return (
    <th scope="row">
      <div class="entrant">
        <span class="quiet">{props.number}</span>
        <div>
          <span class="named">
            <PlayerName player={line.player} />
            {props.rating && (
              <span class="quiet" title={words.rating}>
                <span class="unseen">{words.rating} </span>
                {props.rating}
              </span>
            )}
            {line.winner && (
              <span role="img" aria-label={words.winner}>
                <Icon name="leagues" />
              </span>
            )}
          </span>
          {note && <small>{note}</small>}
          {props.children}
        </div>
      </div>
    </th>
  );
}
