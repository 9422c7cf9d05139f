import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { isIPv4 } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import * as grpc from "nice-grpc";
import { ErrorInfo, RichClientError, errorDetailsClientMiddleware } from "nice-grpc-error-details";

import { AccountServiceDefinition } from "./gen/arboretum/v1/account_service.js";
import { ErrorReason, errorReasonFromJSON } from "./gen/arboretum/v1/errors.js";
import { GameServiceDefinition } from "./gen/arboretum/v1/game_service.js";
import { ServerServiceDefinition } from "./gen/arboretum/v1/server_service.js";

const CALL_DEADLINE_MS = 10_000;
const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 2_000;
const MOST_FAILURES = 20; // in a row

/** The token for this name on this server, which is made and saved the first time. */
export function savedToken(server: string, name: string): string {
  const path = join(".tokens", encodeURIComponent(`${name}@${server}`));
  if (!existsSync(path)) {
    mkdirSync(".tokens", { recursive: true, mode: 0o700 });
    writeFileSync(path, randomBytes(32).toString("hex"), { mode: 0o600 });
  }
  return readFileSync(path, "utf8").trim();
}

/** TLS for any host but loopback, and for that too if a CA is named. */
export function transport(server: string, caFile?: string): grpc.ChannelCredentials {
  const host = /^([^/]+):\d+$/.exec(server)?.[1];
  if (!host) throw new Error(`The server must be HOST:PORT, not "${server}".`);
  if (caFile) return grpc.ChannelCredentials.createSsl(readFileSync(caFile));
  const loopback = ["localhost", "[::1]"].includes(host) || (isIPv4(host) && /^127\./.test(host));
  return loopback ? grpc.ChannelCredentials.createInsecure() : grpc.ChannelCredentials.createSsl();
}

export function connect(server: string, token: string, caFile?: string) {
  const channel = grpc.createChannel(server, transport(server, caFile), {
    "grpc.max_reconnect_backoff_ms": LONGEST_PAUSE_MS,
  });
  const factory = grpc.createClientFactory().use(errorDetailsClientMiddleware).use(retryUnchanged);
  const options = { "*": { metadata: grpc.Metadata({ authorization: `Bearer ${token}` }) } };
  return {
    about: factory.create(ServerServiceDefinition, channel),
    accounts: factory.create(AccountServiceDefinition, channel, options),
    games: factory.create(GameServiceDefinition, channel, options),
    close: () => channel.close(),
  };
}

/** Sends the same request, with the same request id, until it is answered. */
const retryUnchanged: grpc.ClientMiddleware = async function* (call, options) {
  if (call.responseStream) return yield* call.next(call.request, options);
  for (let failures = 0; ; failures++) {
    const signal = AbortSignal.timeout(CALL_DEADLINE_MS);
    try {
      return yield* call.next(call.request, { ...options, signal });
    } catch (error) {
      await pauseOrThrow(signal.aborted ? new Silence("The call got no answer.") : error, failures);
    }
  }
};

/** The server went quiet, or ended a stream too early. */
export class Silence extends Error {}

/** Waits if the error is worth another try, and otherwise throws it. */
export async function pauseOrThrow(error: unknown, failures: number): Promise<void> {
  if (!isPassing(error)) throw error;
  // A plain Error, so that no outer loop takes it as passing and skips the move.
  if (failures >= MOST_FAILURES) throw new Error(`Gave up after: ${error}`);
  console.error(`Trying again after: ${error}`);
  await sleep(Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS));
}

function isPassing(error: unknown): boolean {
  if (!(error instanceof grpc.ClientError)) return error instanceof Silence;
  const { UNAVAILABLE, DEADLINE_EXCEEDED, CANCELLED, INTERNAL, UNKNOWN } = grpc.Status;
  if ([UNAVAILABLE, DEADLINE_EXCEEDED].includes(error.code)) return true;
  return [CANCELLED, INTERNAL, UNKNOWN].includes(error.code) && reason(error) === undefined;
}

/** `UNRECOGNIZED` if the error's reason is newer than these stubs. */
export function reason(error: unknown): ErrorReason | undefined {
  if (!(error instanceof RichClientError)) return undefined;
  const info = error.extra.find((detail) => detail.$type === ErrorInfo.$type);
  return info && errorReasonFromJSON(info.reason);
}
