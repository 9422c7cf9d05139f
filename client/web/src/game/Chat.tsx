import { timestampDate } from "@bufbuild/protobuf/wkt";
import { useEffect, useState } from "preact/hooks";

import { ask, chats } from "../api/client";
import { limit } from "../api/server";
import { markSeen } from "../games/needs";
import { type GameView, Status } from "../gen/arboretum/v1/game_pb";
import { account } from "../login/session";
import { Form } from "../shell/actions";
import { useScrolledToEnd } from "../shell/scrolling";
import { classes } from "../table/cards";
import { chat as words } from "../words/play";
import { people } from "../words/privacy";
import { moment } from "../words/time";
import type { LiveGame } from "./live";
import { isPlayer, mySeats } from "./seats";

const POLL_MS = 5000;

export function unread(live: LiveGame): number {
  return live.chat.value.filter((each) => each.unread).length;
}

export function Chat(props: { live: LiveGame; game: GameView; close?: () => void }) {
  const { live, game, close: inSheet } = props;
  const messages = live.chat.value;
  const [text, setText] = useState("");
  const box = useScrolledToEnd<HTMLDivElement>(messages.length);
  const ended = game.status === Status.ENDED;

  useEffect(() => {
    if (!unread(live)) return;
    markSeen(game.id, { message: live.heard });
    live.chat.value = live.chat.value.map((each) => ({ ...each, unread: false }));
  }, [messages]);

  async function catchUp() {
    const request = { gameId: game.id, afterMessage: live.heard };
    live.hear((await ask(chats.listMessages, request)).messages);
  }
  // The stream ends with the game, and the talk may go on.
  useEffect(() => {
    const poll = () => document.hidden || catchUp().catch(() => undefined);
    const timer = ended && isPlayer(game) ? setInterval(() => void poll(), POLL_MS) : undefined;
    return () => clearInterval(timer);
  }, [ended]);

  async function send(requestId: string) {
    if (!text.trim()) return;
    const { message } = await ask(chats.sendMessage, { gameId: game.id, requestId, text });
    setText((typed) => (typed === text ? "" : typed));
    // After a gap it can't be told whether others' messages are still on their way.
    if (message?.number === live.heard + 1) live.hear([message]);
    else catchUp().catch(() => undefined);
  }

  if (!isPlayer(game)) return <p>{people.chatIsTheirs}</p>;
  return (
    <div class="chat">
      <div class="messages" role="log" ref={box} tabIndex={0} aria-label={words.messages}>
        {!messages.length && <p class="small">{words.none}</p>}
        {messages.map(({ number, author, text: said, time, removed }) => (
          <p
            key={number}
            class={classes("message", author?.accountId === account.value?.id && "own")}
          >
            <small>
              <bdi>{author?.name}</bdi> · {time && moment(timestampDate(time))}
            </small>
            {removed ? <i>{said}</i> : <bdi>{said}</bdi>}
          </p>
        ))}
      </div>
      {messages.some((each) => each.author?.accountId !== account.value?.id) && (
        <a class="chat-people" href={`/game/${game.id}/people`} data-replace={inSheet && ""}>
          {people.title}
        </a>
      )}
      {mySeats(game).length > 0 && (
        <Form class="compose" action={send} submit={words.send} look="">
          <input
            aria-label={words.message}
            placeholder={words.message}
            maxLength={limit("chat-text")}
            enterkeyhint="send"
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </Form>
      )}
    </div>
  );
}
