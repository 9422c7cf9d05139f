/** The address bar decides what is shown. */

import { signal } from "@preact/signals";

const here = () => ({ path: location.pathname, search: location.search, hash: location.hash });

export const route = signal(here());

addEventListener("popstate", () => (route.value = here()));

export function navigate(to: string, { replace = false } = {}): void {
  if (replace) history.replaceState(history.state, "", to);
  else history.pushState({ from: location.pathname }, "", to);
  route.value = here();
}

/** Leaves a sheet as Back would, unless it was opened by its own address. */
export function backTo(parent: string, hash = ""): void {
  if (cameFrom(parent)) history.back();
  else navigate(parent + hash, { replace: true });
}

export function cameFrom(path: string): boolean {
  return (history.state as { from?: string } | null)?.from === path;
}

/** A link with `data-replace` takes the place of the current screen in the history. */
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const plain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!link || link.origin !== location.origin || link.download || !plain) return;
  event.preventDefault();
  const replace = "replace" in link.dataset || link.href === location.href;
  navigate(link.pathname + link.search + link.hash, { replace });
});
