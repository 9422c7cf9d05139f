/** The server's calls. The page uses the same API as any other client. */

import { type CallOptions, createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { signal } from "@preact/signals";

import { AccountService } from "../gen/arboretum/v1/account_service_pb";
import { ChatService } from "../gen/arboretum/v1/chat_service_pb";
import { GameService } from "../gen/arboretum/v1/game_service_pb";
import { InvitationService } from "../gen/arboretum/v1/invitation_service_pb";
import { NoticeService } from "../gen/arboretum/v1/notice_service_pb";
import { PrivacyService } from "../gen/arboretum/v1/privacy_service_pb";
import { ReplayService } from "../gen/arboretum/v1/replay_service_pb";
import { ReportService } from "../gen/arboretum/v1/report_service_pb";
import { ReviewService } from "../gen/arboretum/v1/review_service_pb";
import { ServerService } from "../gen/arboretum/v1/server_service_pb";
import { language } from "../words/language";
import { missed, pause, reached } from "./connection";
import { isPassing, reasonOf } from "./errors";
import { loginSecret } from "./loginSecret";

/** A chunk makes the clients of its own services, which keeps them out of the first load. */
export const transport = createConnectTransport({ baseUrl: "/", useBinaryFormat: true });

export const accounts = createClient(AccountService, transport);
export const chats = createClient(ChatService, transport);
export const games = createClient(GameService, transport);
export const invitations = createClient(InvitationService, transport);
export const notices = createClient(NoticeService, transport);
export const privacy = createClient(PrivacyService, transport);
export const replays = createClient(ReplayService, transport);
export const reports = createClient(ReportService, transport);
export const reviews = createClient(ReviewService, transport);
export const servers = createClient(ServerService, transport);

const TRY_MS = 10_000;
/** For a call that has the hard bot think. */
export const COACH_MS = 60_000;
const PATIENCE_MS = 15_000;

/** Counts the calls that the server has refused because the cookie no longer logs anyone in. */
export const refusedLogins = signal(0);

/** The language that a turn link's account has chosen, once the server has answered in that one. */
export const linksLanguage = signal<string | undefined>(undefined);

export interface Asking {
  /** With one, it keeps trying until that is aborted. Without, it gives up after 15 seconds. */
  stop?: AbortSignal;
  /** Used in place of the cookie. */
  token?: string;
  /** Of each try. */
  timeoutMs?: number;
}

/** Makes a call, and sends the same request again while it gets no answer. */
export async function ask<Request, Response>(
  call: (request: Request, options: CallOptions) => Promise<Response>,
  request: NoInfer<Request>,
  { stop, token, timeoutMs = TRY_MS }: Asking = {},
): Promise<Response> {
  const giveUp = stop ? Infinity : Date.now() + PATIENCE_MS;
  for (let failures = 0; ; failures++) {
    try {
      const headers = headersOf(token);
      const onHeader = (answer: Headers) => {
        const spoken = answer.get("content-language");
        const byLink = token && location.hash === `#${token}`;
        if (byLink && spoken && spoken !== headers["accept-language"]) linksLanguage.value = spoken;
      };
      const options = { signal: stop, timeoutMs, headers, onHeader };
      const response = await call(request, options);
      reached();
      return response;
    } catch (error) {
      stop?.throwIfAborted();
      if (!isPassing(error)) throw refused(error, token);
      missed();
      if (Date.now() > giveUp) throw error;
    }
    await pause(failures, stop);
  }
}

/** Takes note of a refusal, and hands it on. */
export function refused(error: unknown, token?: string): unknown {
  reached();
  if (!token && reasonOf(error) === "NOT_LOGGED_IN") refusedLogins.value++;
  return error;
}

/** Who is asking, and in which language. */
export function headersOf(token?: string): Record<string, string> {
  const login = token ? { authorization: `Bearer ${token}` } : loginSecret();
  return { ...login, "accept-language": language.peek() };
}
