/** One game as it goes on: its latest view, its chat, and the move that is on its way. */

import { create, fromJson, type JsonValue, toJson } from "@bufbuild/protobuf";
import type { CallOptions } from "@connectrpc/connect";
import { signal } from "@preact/signals";

import { ask, games } from "../api/client";
import { messageOf, reasonOf } from "../api/errors";
import { newRequestId } from "../api/random";
import { follow } from "../api/stream";
import type { Action } from "../gen/arboretum/v1/cards_pb";
import type { ChatMessage } from "../gen/arboretum/v1/chat_service_pb";
import type { GameView } from "../gen/arboretum/v1/game_pb";
import {
  type SubmitRequest,
  SubmitRequestSchema,
  type WatchGameResponse,
} from "../gen/arboretum/v1/game_service_pb";
import { keysBeginning, recall, remember } from "../shell/storage";
import { toast } from "../shell/Toasts";
import { language } from "../words/language";
import { play } from "../words/play";
import type { Draft } from "./draft";
import { draw, lastTakeback, sources } from "./moves";

/** A move is saved until it is answered. After a reload it goes again, under the same id. */
interface SavedMove {
  request: JsonValue;
  turn: number;
  step: number;
}

export class LiveGame {
  readonly view = signal<GameView | undefined>(undefined);
  readonly chat = signal<ChatMessage[]>([]);
  /** The view with which the server answered the last move. */
  readonly answer = signal<GameView | undefined>(undefined);
  readonly error = signal("");
  /** A hint that the player has taken up. The table makes it the draft. */
  readonly suggested = signal<Draft | undefined>(undefined);
  private readonly sending = signal<SubmitRequest | undefined>(undefined);
  /** Whether a draw from the deck is to follow the move that is on its way. */
  private drawsNext = false;
  private open = new AbortController();
  private language = language.peek();

  /** `token` is that of a link, which is used in place of the browser's login. */
  constructor(
    readonly id: string,
    readonly token?: string,
  ) {}

  start(): void {
    void this.watch();
    this.resend();
  }

  resend(): void {
    const saved = recall(this.key("move")) as SavedMove | undefined;
    if (saved) void this.send(fromJson(SubmitRequestSchema, saved.request), saved);
  }

  stop(): void {
    this.open.abort();
  }

  /** Where the browser keeps something of this game. */
  key(what: string): string {
    return `${this.token ? "link" : "game"}:${this.id}:${what}`;
  }

  get busy(): boolean {
    return !!this.sending.value;
  }

  /** The actions that have been sent, and that the view doesn't show yet. */
  get unanswered(): Action[] {
    const request = this.sending.value;
    return request && request.expectedTag === this.view.value?.tag ? request.actions : [];
  }

  play(actions: Action[]): void {
    const game = this.view.value;
    if (!game?.turn || this.busy) return;
    const request = create(SubmitRequestSchema, {
      gameId: this.id,
      requestId: newRequestId(),
      seat: game.viewerSeat,
      expectedRevision: game.revision,
      expectedTag: game.tag,
      actions,
    });
    void this.send(request, { turn: game.turn.number, step: game.turn.step });
  }

  /** While a turn's first draw is on its way, this one follows as soon as that has been played. */
  drawFromDeck(): void {
    if (this.busy) this.drawsNext = true;
    else if (this.view.value && sources(this.view.value).includes(0)) this.play([draw(0)]);
  }

  /** Takes the view from a call's response, unless the stream has been quicker. */
  accept(game?: GameView): void {
    if (game && game.revision > (this.view.value?.revision ?? Infinity)) this.view.value = game;
  }

  /** The number of the latest message. There are gaps where a blocked player's are left out. */
  get heard(): number {
    return this.chat.value.at(-1)?.number ?? 0;
  }

  /** `messages` must leave out nothing after `heard` that the viewer may read. */
  hear(messages: ChatMessage[]): void {
    this.chat.value = [...this.chat.value, ...messages.filter((each) => each.number > this.heard)];
  }

  /** For when a block has changed which messages there are. */
  hearAfresh(): void {
    if (this.open.signal.aborted) return;
    this.stop();
    this.open = new AbortController();
    this.chat.value = [];
    void this.watch();
  }

  /** After a switch of language, it has the server word the view and the chat again. */
  reword(): void {
    if (this.language !== language.peek()) this.hearAfresh();
  }

  async watch(): Promise<void> {
    let fresh = this.language !== language.peek();
    this.language = language.peek();
    this.error.value = "";
    const open = (options: CallOptions) => {
      const [game, last] = [fresh ? undefined : this.view.value, this.chat.value.at(-1)];
      fresh = false;
      const chat = this.token
        ? {}
        : { afterMessage: last?.number ?? 0, afterMessageTag: last?.tag };
      const request = {
        gameId: this.id,
        afterRevision: game?.revision,
        afterTag: game?.tag,
        ...chat,
      };
      return games.watchGame(request, options);
    };
    try {
      await follow(open, (message) => this.receive(message), this.open.signal, this.token);
    } catch (error) {
      if (reasonOf(error) !== "HISTORY_CHANGED") {
        this.error.value = messageOf(error);
        return;
      }
      toast(play.historyChanged);
      this.view.value = undefined;
      await this.watch();
    }
  }

  private receive({ kind }: WatchGameResponse): void {
    if (kind.case === "chat") {
      if (kind.value.restarted) this.chat.value = [];
      this.hear(kind.value.messages);
    } else if (kind.case === "update" && kind.value.game) {
      // At one revision the stream's view wins: on a shared device it is the next player's.
      const { game } = kind.value;
      if (game.revision >= (this.view.value?.revision ?? 0)) this.view.value = game;
    }
  }

  /** It goes on when the player leaves the game's screen, for as long as the page is open. */
  private async send(request: SubmitRequest, { turn, step }: Omit<SavedMove, "request">) {
    const asking = { stop: new AbortController().signal, token: this.token };
    this.sending.value = request;
    let drawsNext = false;
    try {
      for (;;) {
        remember(this.key("move"), { request: toJson(SubmitRequestSchema, request), turn, step });
        try {
          this.answer.value = (await ask(games.submit, request, asking)).game;
          this.accept(this.answer.value);
          drawsNext = this.drawsNext && this.view.value?.turn?.number === turn;
          return;
        } catch (error) {
          if (reasonOf(error) !== "STALE_REVISION") throw error;
        }
        // A reminder or a third player's leaving moves the revision on, and leaves the move good.
        const { game } = await ask(games.getGame, { gameId: this.id, seat: request.seat }, asking);
        this.accept(game);
        const undone = game && (lastTakeback(game) ?? 0) > request.expectedRevision;
        if (game?.turn?.number !== turn || (game.turn.step as number) !== step || undone) {
          toast(play.movedOn);
          return;
        }
        request = { ...request, expectedRevision: game.revision, expectedTag: game.tag };
        this.sending.value = request;
      }
    } catch (error) {
      toast(messageOf(error));
    } finally {
      // Another tab may have saved a later move meanwhile.
      if (JSON.stringify(recall(this.key("move")) ?? "").includes(request.requestId))
        remember(this.key("move"));
      this.sending.value = undefined;
      this.drawsNext = false;
      if (drawsNext) this.drawFromDeck();
    }
  }
}

/** Sends the moves that were still unanswered when the page was last closed. */
export function resendSavedMoves(): void {
  for (const [, id = "", what] of keysBeginning("game:").map((key) => key.split(":"))) {
    // The game that is on show sends its own.
    if (what === "move" && !location.href.includes(id)) new LiveGame(id).resend();
  }
}
