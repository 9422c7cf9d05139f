/** Keeping a stream open through outages. */

import type { CallOptions } from "@connectrpc/connect";

import { headersOf, refused } from "./client";
import { missed, pause, reached } from "./connection";
import { isPassing } from "./errors";
import { heartbeatMs } from "./server";

/**
 * Hands each message on, until the stream ends, `stop` is aborted, or the server refuses.
 * `open` is called again after each break, and must resume from what has been received.
 *
 * A browser has six connections to a host, so a hidden tab gives its own back. That also makes a
 * phone that wakes start afresh, in place of trusting a connection that died while it slept.
 */
export async function follow<Message>(
  open: (options: CallOptions) => AsyncIterable<Message>,
  receive: (message: Message) => void,
  stop: AbortSignal,
  token?: string,
): Promise<void> {
  const wanted = () => !stop.aborted && !document.hidden;
  for (let failures = 0; !stop.aborted; failures++) {
    if (!wanted()) {
      await pause(Infinity, stop);
      continue;
    }
    const attempt = new AbortController();
    const end = () => attempt.abort();
    stop.addEventListener("abort", end, attempt);
    document.addEventListener("visibilitychange", end, attempt);
    addEventListener("online", end, attempt);
    const patience = 1.5 * heartbeatMs() + 2000;
    let silence = setTimeout(end, patience);
    try {
      for await (const message of open({ signal: attempt.signal, headers: headersOf(token) })) {
        clearTimeout(silence);
        silence = setTimeout(end, patience);
        failures = 0;
        reached();
        if (wanted()) receive(message);
      }
      if (!attempt.signal.aborted) return;
    } catch (error) {
      if (!attempt.signal.aborted && !isPassing(error)) throw refused(error, token);
    } finally {
      clearTimeout(silence);
      end();
    }
    if (wanted()) {
      missed();
      await pause(failures, stop);
    }
  }
}
