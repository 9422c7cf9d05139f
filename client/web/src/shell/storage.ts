/** What the browser remembers. If it refuses to, the page works on until it is reloaded. */

const PREFIX = "arboretum:";

export function recall(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** With no value, it forgets the key. */
export function remember(key: string, value?: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // Storage is blocked or full.
  }
}

export function forgetAll(beginning: string): void {
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX + beginning)) localStorage.removeItem(key);
    }
  } catch {
    // Then nothing was stored.
  }
}

export function whenAnotherTabChanges(key: string, react: () => void): void {
  addEventListener("storage", (event) => {
    if (event.key === PREFIX + key) react();
  });
}
