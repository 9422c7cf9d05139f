import { useState } from "preact/hooks";

import { Switch, TextField } from "../shell/fields";
import { IconLink } from "../shell/Icon";
import { navigate } from "../shell/router";
import { Screen, useTitle } from "../shell/Screen";
import { Arboretum, InCell } from "../table/Arboretum";
import { CardFace } from "../table/Card";
import { cardNamed, cellName, cellNamed, classes } from "../table/cards";
import { SeatMark } from "../table/SeatMark";
import { general } from "../words/general";
import { newGame } from "../words/newGame";
import { scorer as words } from "../words/scorer";
import { cardInFull, table } from "../words/table";
import { CardPicker } from "./CardPicker";
import { unlessDoubleTap } from "./doubleTap";
import { Outcome } from "./Outcome";
import { cutOff, emptyCells, type Entered, gaps, HAND_SIZE, lacksHand, without } from "./position";
import { change, changePlayer, nameOf, nobody, position } from "./saved";

const MOST_PLAYERS = 4;

/** Scores a game that was played with real cards. `part` is a player's number, or "result". */
export function Scorer({ part }: { part: string }) {
  const at = Number(part) - 1;
  const player = position.value.players[at];
  if (player) return <Entry key={at} at={at} player={player} />;
  return part === "result" ? <Outcome /> : <Players />;
}

function Players() {
  const { players, oneCancelsEight } = position.value;
  const [cleared, setCleared] = useState<Entered[]>();
  const [removed, setRemoved] = useState<Entered[]>([]);
  const [lastRemoved] = removed;
  const entered = players.some((each) => each.hand.length || Object.keys(each.trees).length);

  function remove() {
    setRemoved([...players.slice(-1), ...removed]);
    change({ players: players.slice(0, -1) });
  }
  function bringBack(player: Entered) {
    setRemoved(removed.slice(1));
    change({ players: [...players, player] });
  }
  function clear() {
    setCleared(players);
    change({ players: players.map(({ name }) => ({ ...nobody, name })) });
  }
  function restore() {
    change({ players: players.map(({ name }, at) => ({ ...(cleared?.[at] ?? nobody), name })) });
  }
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
          <button
            class="button"
            onClick={unlessDoubleTap(() => change({ players: [...players, nobody] }))}
          >
            {words.add}
          </button>
        )}
        {players.length > 2 && (
          <button class="button" onClick={unlessDoubleTap(remove)}>
            {words.remove(nameOf(players.length - 1))}
          </button>
        )}
        {lastRemoved && players.length < MOST_PLAYERS && (
          <button class="button" onClick={unlessDoubleTap(() => bringBack(lastRemoved))}>
            {words.bringBack(lastRemoved.name.trim() || words.player(players.length + 1))}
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
          <button class="button" onClick={unlessDoubleTap(clear)}>
            {words.clear}
          </button>
        </div>
      )}
      {!entered && cleared && (
        <button class="button" onClick={unlessDoubleTap(restore)}>
          {words.restore}
        </button>
      )}
    </Screen>
  );
}

/** One player's cards. A picked card goes to the marked place, which then moves on. */
function Entry({ at, player }: { at: number; player: Entered }) {
  const cells = emptyCells(player);
  const [wanted, setTarget] = useState(() => {
    const onlyHandLeft = lacksHand(player) && Object.keys(player.trees).length > 0;
    return gaps(player)[0] ?? (onlyHandLeft ? "hand" : "");
  });
  const apart = cutOff(player).map((cell) => player.trees[cell] ?? "");
  const handIsFull = player.hand.length >= HAND_SIZE;
  const target = wanted === "hand" || cells.includes(wanted) ? wanted : (cells[0] ?? "");
  const { players } = position.value;
  const used = new Set(players.flatMap((each) => [...each.hand, ...Object.values(each.trees)]));
  useTitle(words.cardsOf(nameOf(at)));

  function add(card: string) {
    if (target === "hand") {
      changePlayer(at, { ...player, hand: [...player.hand, card], emptyHand: false });
      return;
    }
    changePlayer(at, { ...player, trees: { ...player.trees, [target]: card } });
    setTarget(cellName({ x: cellNamed(target).x + 1, y: cellNamed(target).y }));
  }
  const removal = (card: string, place: string) => ({
    "aria-label": words.removeCard(cardInFull(cardNamed(card))),
    class: classes(apart.includes(card) && "cut-off"),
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
  const toHand = handIsFull ? words.handIsFull : words.toHand;
  const last = at === players.length - 1;

  return (
    <div class="table narrow entry">
      <header class="bar">
        <IconLink name="back" href="/score" label={words.allPlayers} />
        <h1>
          <SeatMark seat={at + 1} /> {nameOf(at)}
        </h1>
        <button
          class="button primary"
          onClick={unlessDoubleTap(() =>
            navigate(`/score/${last ? "result" : at + 2}`, { replace: true }),
          )}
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
          <p class={classes("small", apart.length > 0 && "urgent")} role="status">
            {apart.length ? words.gap(apart) : target === "hand" ? toHand : words.toCell}
          </p>
          <CardPicker used={used} onPick={target === "hand" && handIsFull ? undefined : add} />
        </div>
      </main>
    </div>
  );
}
