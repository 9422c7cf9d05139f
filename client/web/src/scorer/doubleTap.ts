import { DOUBLE_TAP_MS } from "../shell/actions";

let lastTap = -Infinity;

/** For a button that puts another in its place, which the second half of a double tap would press. */
export function unlessDoubleTap(action: () => void): (tap: Event) => void {
  // By the time of the tap itself, since a slow phone may be late in handling the second.
  return ({ timeStamp }) => {
    if (timeStamp - lastTap < DOUBLE_TAP_MS) return;
    lastTap = timeStamp;
    action();
  };
}
