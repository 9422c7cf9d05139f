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

export function keysBeginning(beginning: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + beginning));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

export function whenAnotherTabChanges(key: string, react: () => void): void {
  addEventListener("storage", (event) => {
    if (event.key === PREFIX + key) react();
  });
}
