/** The account's own comments on a game, which need a server. */

import { createClient } from "@connectrpc/connect";
import { useState } from "preact/hooks";

import { ask, transport } from "../api/client";
import { limit } from "../api/server";
import { mySeats } from "../game/seats";
import { CommentService } from "../gen/arboretum/v1/comment_service_pb";
import type { GameView } from "../gen/arboretum/v1/game_pb";
import { Origin } from "../gen/arboretum/v1/setup_pb";
import { account } from "../login/session";
import { ActionButton, Form } from "../shell/actions";
import { useLoading } from "../shell/loading";
import { commenting as words } from "../words/comments";

const comments = createClient(CommentService, transport);

export function isMyImport({ id, setup }: GameView): boolean {
  const mine = !!account.value && setup?.creator?.accountId === account.value.id;
  return !!id && setup?.origin === Origin.IMPORTED && mine;
}

export function mayComment(game: GameView): boolean {
  return isMyImport(game) || mySeats(game).length > 0;
}

export function useOwnComments(gameId: string, writes: boolean) {
  const own = useLoading(
    async (stop) =>
      writes ? (await ask(comments.listComments, { gameId }, { stop })).comments : [],
    [writes],
  );
  async function save(turn: number, text: string) {
    const { comment } = await ask(comments.setComment, { gameId, turn, text });
    const others = own.data?.filter((each) => each.turn !== turn) ?? [];
    own.replace(comment?.text ? [...others, comment] : others);
  }
  return { ...own, save };
}

export function CommentForm(props: { saved: string; onSave: (text: string) => Promise<void> }) {
  const [text, setText] = useState(props.saved);
  return (
    <>
      <Form action={() => props.onSave(text)} submit={words.save}>
        <label class="field">
          <b>{words.text}</b>
          <textarea
            ref={focusOnce}
            rows={4}
            dir="auto"
            maxLength={limit("comment")}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        <small>{words.help}</small>
      </Form>
      {props.saved && (
        <ActionButton look="danger" action={() => props.onSave("")}>
          {words.remove}
        </ActionButton>
      )}
    </>
  );
}

/** Once the sheet has opened, which would put the focus on its first button. */
function focusOnce(field: HTMLElement | null): void {
  queueMicrotask(() => field?.focus());
}
