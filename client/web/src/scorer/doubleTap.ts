import { DOUBLE_TAP_MS } from "../shell/actions";

let lastTap = -Infinity;

/** For a button that puts another in its place, which the second half of a double tap would press. */
export function unlessDoubleTap(action: () => void): () => void {
  return () => {
    if (performance.now() - lastTap < DOUBLE_TAP_MS) return;
    lastTap = performance.now();
    action();
  };
}
