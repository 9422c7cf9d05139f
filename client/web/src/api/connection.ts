/** Whether the server can be reached, and waiting before another try. */

import { signal } from "@preact/signals";

const GRACE_MS = 2000;
const LONGEST_PAUSE_MS = 5000;

export const offline = signal(!navigator.onLine);
let doubt: number | undefined;

addEventListener("offline", () => (offline.value = true));
addEventListener("online", () => (offline.value = false));

export function reached(): void {
  clearTimeout(doubt);
  doubt = undefined;
  offline.value = false;
}

/** A single failure that the next try mends isn't worth showing. */
export function missed(): void {
  doubt ??= window.setTimeout(() => (offline.value = true), GRACE_MS);
}

/** Longer after each failure. It ends early when the network or the player comes back. */
export function pause(failures: number, stop?: AbortSignal): Promise<void> {
  const length = Math.min(LONGEST_PAUSE_MS, 100 * 2 ** failures) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => {
    const listening = new AbortController();
    const end = () => {
      listening.abort();
      resolve();
    };
    setTimeout(end, length);
    addEventListener("online", end, listening);
    document.addEventListener("visibilitychange", end, listening);
    stop?.addEventListener("abort", end, listening);
  });
}
