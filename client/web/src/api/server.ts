/** What the server says of itself, and its time. */

import { create } from "@bufbuild/protobuf";
import { durationMs, timestampMs } from "@bufbuild/protobuf/wkt";
import { signal } from "@preact/signals";

import {
  Feature,
  GetServerResponseSchema,
  Registration,
} from "../gen/arboretum/v1/server_service_pb";
import { ask, servers } from "./client";

export const server = signal(create(GetServerResponseSchema));

/** By the server's clock, which judges deadlines. It ticks each second. */
export const now = signal(Date.now());
let ahead = 0;
setInterval(() => (now.value = Date.now() + ahead), 1000);

export async function meetServer(stop?: AbortSignal): Promise<void> {
  server.value = await ask(servers.getServer, {}, { stop });
  ahead = server.value.time ? timestampMs(server.value.time) - Date.now() : 0;
  now.value = Date.now() + ahead;
}

// A page on the home screen can stay open for weeks, and the operator's notice changes.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && server.value.time) meetServer().catch(() => undefined);
});

/** Whether a new account needs a code or an invitation. */
export function isClosed(): boolean {
  return [Registration.MEMBERS, Registration.INVITE].includes(server.value.registration);
}

export function offers(feature: Feature): boolean {
  return server.value.features.includes(feature);
}

/** They work at one origin only, and a private server lets no other device in. */
export function takesPasskeys(): boolean {
  const here = location.origin === server.value.passkeyOrigin;
  return here && "PublicKeyCredential" in window && !offers(Feature.PRIVATE);
}

export function limit(name: string): number | undefined {
  return server.value.limits.find((each) => each.name === name)?.most;
}

export function heartbeatMs(): number {
  return server.value.heartbeat ? durationMs(server.value.heartbeat) : 15_000;
}

export function onThisComputer(url: string): boolean {
  return /^(localhost|.*\.localhost|127\.[0-9.]+|\[::1\])$/.test(new URL(url).hostname);
}

/** Unless the operator has named an address, the one that led here beats the server's guess. */
export function shareable(url: string): string {
  if (server.value.url || onThisComputer(location.href)) return url;
  const { pathname, hash } = new URL(url);
  return location.origin + pathname + hash;
}
