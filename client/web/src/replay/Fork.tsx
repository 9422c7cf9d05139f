import { useState } from "preact/hooks";

import { ask, replays } from "../api/client";
import { offers, server } from "../api/server";
import { mySeats } from "../game/seats";
import type { Opponent, Who } from "../games/seating";
import type { GameView } from "../gen/arboretum/v1/game_pb";
import type { ForkGameRequest_Seat } from "../gen/arboretum/v1/replay_service_pb";
import type { Replay } from "../gen/arboretum/v1/replays_pb";
import { Feature } from "../gen/arboretum/v1/server_service_pb";
import { BotLevel } from "../gen/arboretum/v1/setup_pb";
import { NameForm } from "../login/NameForm";
import { account } from "../login/session";
import { Form } from "../shell/actions";
import { Select, Switch, TextField } from "../shell/fields";
import { navigate } from "../shell/router";
import { newGame } from "../words/newGame";
import { forking as words } from "../words/replay";
import { seatName } from "../words/table";
import type { Reading } from "./useReplay";

/** A fork begins between two turns, and not after the last. */
export function forkTurn({ now, turnsOver }: Reading): number {
  return Math.max(0, turnsOver - Number(!!now.game.result));
}

export function Fork(props: {
  replay: Replay;
  admitted: boolean;
  game: GameView;
  turn: number;
  /** The one to suggest, or 0. */
  seat: number;
}) {
  const { game, turn } = props;
  const toMove = props.replay.steps.findLast((step) => step.turn === turn)?.next?.seat ?? 1;
  const own = mySeats(game).map(({ seat }) => seat);
  const [mine, setMine] = useState(
    props.seat || (own.includes(toMove) ? toMove : (own[0] ?? toMove)),
  );
  const [reshuffle, setReshuffle] = useState(false);
  const [takers, setTakers] = useState<Opponent[]>(
    game.seats.map(({ player }) => ({
      who: server.value.botLevels.find((level) => level === player?.botLevel) ?? BotLevel.EASY,
      name: player?.accountId && player.accountId !== account.value?.id ? player.name : "",
    })),
  );
  const change = (at: number, to: Partial<Opponent>) =>
    setTakers(takers.map((each, n) => (n === at ? { ...each, ...to } : each)));

  async function start(requestId: string) {
    // Whoever came by a link or a file forks a copy of their own.
    const parent = props.admitted
      ? game
      : (await ask(replays.importGame, { text: props.replay.recordText })).game;
    const seats = takers.map((taker, at) => (at + 1 === mine ? {} : { kind: kindOf(taker) }));
    const request = { gameId: parent?.id, requestId, turn, seats, reshuffle };
    navigate(`/game/${(await ask(replays.forkGame, request)).game?.id ?? ""}`);
  }

  if (!account.value) {
    return (
      <>
        <p>{words.needsName}</p>
        <NameForm submit={words.goOn} suggest />
      </>
    );
  }
  const people = offers(Feature.PRIVATE)
    ? (["here"] as const)
    : (["link", "name", "here"] as const);
  const kinds = [...server.value.botLevels, ...people].map(
    (who) => [who, newGame.who(who)] as const,
  );
  return (
    <Form action={start} submit={words.start}>
      <p>{words.help}</p>
      <Select
        label={words.seat}
        value={mine}
        onChange={setMine}
        choices={game.seats.map(({ seat }) => [seat, seatName(game, seat)])}
      />
      {takers.map(
        ({ who, name }, at) =>
          at + 1 !== mine && (
            <div key={at} class="form">
              <Select<Who>
                label={words.instead(seatName(game, at + 1))}
                value={who}
                choices={kinds}
                onChange={(kind) => change(at, { who: kind })}
              />
              {who === "name" && (
                <TextField
                  label={words.nameOf(seatName(game, at + 1))}
                  required
                  value={name}
                  onChange={(typed) => change(at, { name: typed })}
                />
              )}
            </div>
          ),
      )}
      <Switch
        label={words.reshuffle}
        help={words.reshuffleHelp}
        value={reshuffle}
        onChange={setReshuffle}
      />
    </Form>
  );
}

function kindOf({ who, name }: Opponent): ForkGameRequest_Seat["kind"] {
  if (typeof who === "number") return { case: "bot", value: who };
  if (who === "name") return { case: "invite", value: name.trim() };
  return who === "link" ? { case: "link", value: true } : { case: undefined };
}
