import { LeaveCause } from "../gen/arboretum/v1/setup_pb";
import { signal } from "@preact/signals";
import { useState } from "preact/hooks";

import { ask, games } from "../api/client";
import { factsOf, Problem } from "../api/errors";
import { Ending } from "../gen/arboretum/v1/scores_pb";
import { Switch, TextField } from "../shell/fields";
import { IconLink } from "../shell/Icon";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { backTo, navigate } from "../shell/router";
import { Screen, useTitle } from "../shell/Screen";
import { recall, remember } from "../shell/storage";
import { Arboretum, InCell } from "../table/Arboretum";
import { CardFace } from "../table/Card";
import { cardNamed, cellName, cellNamed, classes, inOrder } from "../table/cards";
import { Ranking, ScoreSheet } from "../table/ScoreSheet";
import { general } from "../words/general";
import { newGame } from "../words/lists";
import { scorer as words } from "../words/scorer";
import { scores } from "../words/scores";
import { cardInFull, table } from "../words/table";
import { CardPicker } from "./CardPicker";
import { asText, emptyCells, type Entered, playerInLine, treesOf, without } from "./position";

const [MOST_PLAYERS, HAND_SIZE] = [4, 7];
const nobody: Entered = { name: "", hand: [], trees: {} };
const blank = { players: [nobody, nobody], oneCancelsEight: true };
const position = signal((recall("scorer") as typeof blank | undefined) ?? blank);

function change(part: Partial<typeof blank>): void {
  remember("scorer", (position.value = { ...position.value, ...part }));
}

function changePlayer(at: number, player: Entered): void {
  change({ players: position.value.players.map((each, n) => (n === at ? player : each)) });
}

function nameOf(at: number): string {
  return position.value.players[at]?.name.trim() || words.player(at + 1);
}

/** Scores a game that was played with real cards. `part` is a player's number, or "result". */
export function Scorer({ part }: { part: string }) {
  const at = Number(part) - 1;
  const player = position.value.players[at];
  if (player) return <Entry key={at} at={at} player={player} />;
  return part === "result" ? <Outcome /> : <Players />;
}

function Players() {
  const { players, oneCancelsEight } = position.value;
  const [cleared, setCleared] = useState<typeof blank>();
  const entered = players.some((each) => each.hand.length || Object.keys(each.trees).length);
  return (
    <Screen title={general.scorer}>
      <p class="lead">{words.help}</p>
      {players.map((player, at) => (
        <div key={at} class="pair">
          <TextField
            label={words.player(at + 1)}
            help={words.entered(Object.keys(player.trees).length, player.hand.length)}
            maxLength={30}
            placeholder={words.name}
            value={player.name}
            onChange={(name) => changePlayer(at, { ...player, name })}
          />
          <a class="button" href={`/score/${at + 1}`} aria-label={words.cardsOf(nameOf(at))}>
            {words.cards}
          </a>
        </div>
      ))}
      <div class="buttons even">
        {players.length < MOST_PLAYERS && (
          <button class="button" onClick={() => change({ players: [...players, nobody] })}>
            {words.add}
          </button>
        )}
        {players.length > 2 && (
          <button class="button" onClick={() => change({ players: players.slice(0, -1) })}>
            {words.remove(nameOf(players.length - 1))}
          </button>
        )}
      </div>
      <Switch
        label={newGame.oneCancelsEight}
        help={newGame.oneCancelsEightHelp}
        value={oneCancelsEight}
        onChange={(on) => change({ oneCancelsEight: on })}
      />
      {entered && (
        <div class="buttons even">
          <a class="button primary" href="/score/result">
            {words.score}
          </a>
          <button
            class="button"
            onClick={() => {
              setCleared(position.value);
              change({ players: players.map(({ name }) => ({ ...nobody, name })) });
            }}
          >
            {words.clear}
          </button>
        </div>
      )}
      {!entered && cleared && (
        <button class="button" onClick={() => change(cleared)}>
          {words.restore}
        </button>
      )}
    </Screen>
  );
}

/** One player's cards. A picked card goes to the marked place, which then moves on. */
function Entry({ at, player }: { at: number; player: Entered }) {
  const cells = emptyCells(player);
  const [wanted, setTarget] = useState("");
  const handIsFull = player.hand.length >= HAND_SIZE;
  const target =
    (wanted === "hand" && !handIsFull) || cells.includes(wanted) ? wanted : (cells[0] ?? "");
  const { players } = position.value;
  const used = new Set(players.flatMap((each) => [...each.hand, ...Object.values(each.trees)]));
  useTitle(words.cardsOf(nameOf(at)));

  function add(card: string) {
    if (target === "hand") {
      changePlayer(at, { ...player, hand: [...player.hand, card] });
      return;
    }
    changePlayer(at, { ...player, trees: { ...player.trees, [target]: card } });
    setTarget(cellName({ x: cellNamed(target).x + 1, y: cellNamed(target).y }));
  }
  const removal = (card: string, place: string) => ({
    "aria-label": words.removeCard(cardInFull(cardNamed(card))),
    children: <CardFace card={cardNamed(card)} />,
    onClick: () => {
      changePlayer(at, without(player, card));
      setTarget(place);
    },
  });
  const marking = (place: string) => ({
    class: classes("free", place !== target && "spare"),
    "aria-pressed": place === target,
    onClick: () => setTarget(place),
  });
  const last = at === players.length - 1;

  return (
    <div class="table narrow entry">
      <header class="bar">
        <IconLink name="back" href="/score" label={words.allPlayers} />
        <h1>{nameOf(at)}</h1>
        <button
          class="button primary"
          onClick={() => navigate(`/score/${last ? "result" : at + 2}`, { replace: true })}
        >
          {last ? words.score : words.nextPlayer}
        </button>
      </header>
      <main>
        <div class="front">
          <div class="seat own">
            <Arboretum
              label={table.arboretumOf(nameOf(at))}
              trees={[]}
              room={[...cells, ...Object.keys(player.trees)].map(cellNamed)}
              touchable
            >
              {Object.entries(player.trees).map(([cell, card]) => (
                <InCell key={cell} cell={cellNamed(cell)}>
                  <button {...removal(card, cell)} />
                </InCell>
              ))}
              {cells.map((cell) => (
                <InCell key={cell} cell={cellNamed(cell)}>
                  <button aria-label={words.cell(cell)} {...marking(cell)} />
                </InCell>
              ))}
            </Arboretum>
          </div>
        </div>
        <div class="dock">
          <div class="entered-hand" role="group" aria-label={words.hand}>
            {[...player.hand].sort().map((card) => (
              <button key={card} {...removal(card, "hand")} />
            ))}
            {!handIsFull && <button {...marking("hand")}>{words.hand}</button>}
          </div>
          <p class="small" role="status">
            {target === "hand" ? words.toHand : words.toCell}
          </p>
          <CardPicker used={used} onPick={add} />
        </div>
      </main>
    </div>
  );
}

function Outcome() {
  const { players, oneCancelsEight } = position.value;
  const request = { text: asText(players), options: { oneCancelsEight } };
  const loading = useLoading((stop) =>
    ask(games.scorePosition, request, { stop }).catch((error: unknown) => {
      // The server's message is about a text that the player has never seen. Of its faults, the
      // picker allows only trees that are apart.
      const { line } = factsOf(error).metadata ?? {};
      throw line
        ? new Problem(words.impossible(nameOf(playerInLine(players, Number(line)))))
        : error;
    }),
  );
  const scored = (loading.data?.players ?? []).map((score, at) => {
    const player = players[at] ?? nobody;
    return {
      score,
      name: nameOf(at),
      you: false,
      left: LeaveCause.UNSPECIFIED,
      hand: inOrder(player.hand.map(cardNamed)),
      trees: treesOf(player),
    };
  });
  return (
    <Screen wide title={loading.data ? scores.headline(scored) : general.scorer}>
      {loading.data && (
        <p class="lead">
          {scores.how(scored, { ending: Ending.SCORED, tieBreak: loading.data.tieBreak })}
        </p>
      )}
      <div class="buttons">
        <button class="button" onClick={() => backTo("/score")}>
          {words.change}
        </button>
      </div>
      <Loaded from={loading}>
        {() => (
          <>
            <Ranking players={scored} />
            <h2>{scores.bySpecies}</h2>
            <ScoreSheet players={scored} />
          </>
        )}
      </Loaded>
    </Screen>
  );
}
