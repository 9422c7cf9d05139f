import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { type LeagueStanding, LeagueStatus } from "../gen/arboretum/v1/leagues_pb";
import { More } from "../shell/paging";
import { PlayerName } from "../shell/PlayerName";
import { classes } from "../table/cards";
import { figure } from "../words/general";
import { points, standings as words } from "../words/pairings";
import type { LeagueProps } from "./useLeague";

export function Standings(props: LeagueProps) {
  const { league, details, standings, more } = props;
  if (league.status === LeagueStatus.FORMING || !standings.length) return <Entries {...props} />;
  const own = details.ownStanding;
  const lines = own && !standings.some((each) => each.mine) ? [...standings, own] : standings;
  const counts = words.counts.filter(([key], at) => at < 4 || lines.some((line) => line[key]));
  // The tie-break by wins would only repeat "Won".
  const hasColumn = (_: unknown, at: number) => details.tieBreaks[at]?.key !== "wins";
  return (
    <>
      <WideTable label={words.title}>
        <thead>
          <tr>
            <th scope="col">{words.player}</th>
            <th scope="col">{words.points}</th>
            {counts.map(([key, name]) => (
              <th key={key} scope="col">
                {name}
              </th>
            ))}
            {details.tieBreaks.filter(hasColumn).map(({ name }) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {lines.map((line) => (
            <tr key={line.position} class={classes(line.mine && "mine")}>
              <RowHeading line={line} number={line.rank} />
              <td class="total">{points(line.points)}</td>
              {counts.map(([key]) => (
                <td key={key}>{line[key]}</td>
              ))}
              {line.tieBreaks.filter(hasColumn).map((value, at) => (
                <td key={at} class="quiet">
                  {figure(value)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </WideTable>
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
    watcher.observe(shown);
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

export function RowHeading({ line, number }: { line: LeagueStanding; number: number }) {
  return (
    <th scope="row">
      <div>
        <span class="quiet">{number}</span>
        <PlayerName player={line.player} note={words.membership(line.membership)} />
      </div>
    </th>
  );
}
