import { durationMs } from "@bufbuild/protobuf/wkt";
import type { ComponentChildren } from "preact";

import type { Profile } from "../gen/arboretum/v1/player_service_pb";
import { Chips } from "../table/Card";
import { letterOf } from "../table/cards";
import { TreeArt } from "../table/TreeArt";
import { figure, inPoints, percent } from "../words/general";
import { profile as words } from "../words/players";
import { speciesName } from "../words/table";

export function Statistics({ seen }: { seen: Profile }) {
  const of = seen.statistics;
  return (
    <section>
      <h2>{words.statistics}</h2>
      {of?.games ? (
        <dl class="statistics">
          <Figure name={words.games} note={words.among(of.gamesWithBots, seen.privateGames)}>
            {of.games}
          </Figure>
          <Figure name={words.wins} note={percent(of.wins / of.games)}>
            {of.wins}
          </Figure>
          <Figure name={words.timeouts}>{of.timeouts}</Figure>
          <Figure name={words.resignations}>{of.resignations}</Figure>
          {of.averageScore !== undefined && (
            <Figure name={words.averageScore}>{figure(of.averageScore, 1)}</Figure>
          )}
          {of.usualTurn && (
            <Figure name={words.usualTurn}>{words.roughly(durationMs(of.usualTurn))}</Figure>
          )}
          {!!of.favouriteSpecies && (
            <Figure wide name={words.favourite}>
              <span class={`favourite ${letterOf(of.favouriteSpecies)}`}>
                <TreeArt letter={letterOf(of.favouriteSpecies)} />
                {speciesName(of.favouriteSpecies)}
              </span>
            </Figure>
          )}
          {of.bestPath && (
            <Figure wide name={words.bestPath}>
              <a class="best-path" href={`/game/${of.bestPath.gameId}`}>
                <span>{inPoints(of.bestPath.points)}</span>
                <Chips cards={of.bestPath.cards} />
              </a>
            </Figure>
          )}
        </dl>
      ) : (
        <p>{words.noGames(seen.own)}</p>
      )}
    </section>
  );
}

function Figure(props: {
  name: string;
  note?: string;
  wide?: boolean;
  children: ComponentChildren;
}) {
  return (
    <div class={props.wide ? "whole-row" : ""}>
      <dt>{props.name}</dt>
      <dd>
        {props.children} {props.note && <small>{words.aside(props.note)}</small>}
      </dd>
    </div>
  );
}
