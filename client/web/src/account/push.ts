/** This browser's subscription to Web Push. */

import { ask, notices } from "../api/client";
import { Problem } from "../api/errors";
import { offers, server } from "../api/server";
import { Feature } from "../gen/arboretum/v1/server_service_pb";
import { push as words } from "../words/push";

/** Why this browser can't be subscribed. Empty if it can. */
export function pushObstacle(): string {
  if (!offers(Feature.PUSH)) return words.serverCant;
  if (!isSecureContext) return words.needsHttps;
  if (!("PushManager" in window && "serviceWorker" in navigator)) return words.browserCant;
  return Notification.permission === "denied" ? words.blocked : "";
}

export async function subscribe(): Promise<void> {
  // Safari asks only straight after a press, so nothing is awaited before this.
  if ((await Notification.requestPermission()) !== "granted") throw new Problem(words.blocked);
  const { pushManager } = await navigator.serviceWorker.ready;
  const applicationServerKey = new Uint8Array(server.value.pushKey);
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager
    .subscribe({ userVisibleOnly: true, applicationServerKey })
    .catch(() => Promise.reject(new Problem(words.failed)));
  await send(subscription);
}

export async function unsubscribe(): Promise<void> {
  await ask(notices.setPush, {});
  await (await current())?.unsubscribe();
}

/** A browser may replace its subscription at any time, and a new login has none on the server. */
export async function renewSubscription(): Promise<void> {
  const subscription = await current();
  if (subscription) await send(subscription);
}

async function current(): Promise<PushSubscription | null | undefined> {
  if (pushObstacle()) return undefined;
  return (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
}

async function send(subscription: PushSubscription): Promise<void> {
  const key = (name: PushEncryptionKeyName) => new Uint8Array(subscription.getKey(name) ?? []);
  await ask(notices.setPush, {
    endpoint: subscription.endpoint,
    p256dh: key("p256dh"),
    auth: key("auth"),
  });
}
