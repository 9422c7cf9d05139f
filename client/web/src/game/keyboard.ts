/** Playing by keyboard: the focus follows the turn, and the arrows move it about the table. */

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

import type { Phase } from "./draft";

const FIRST_CHOICE: Partial<Record<Phase, string>> = {
  draw: ".pile:enabled",
  pick: ".held:enabled",
  place: ".free.best",
  discard: ".held:enabled",
  confirm: ".confirm",
};
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const CHOICES = ".pile:enabled, .held:enabled, .cell button, .prompt button";

let [byKeyboard, hasPressed] = [false, false];
addEventListener("keydown", () => (byKeyboard = true), true);
addEventListener("pointerdown", () => (byKeyboard = false), true);
addEventListener("click", () => (hasPressed = true), true);

/** `shortcuts` are by the key's name in lower case. */
export function useKeyboard(phase: Phase, shortcuts: Record<string, () => void>): void {
  const latest = useRef(shortcuts);
  latest.current = shortcuts;
  useEffect(() => {
    const listening = new AbortController();
    const press = (event: KeyboardEvent) => {
      if (event.ctrlKey || event.metaKey || event.altKey || isElsewhere()) return;
      const [arrow, shortcut] = [ARROWS[event.key], latest.current[event.key.toLowerCase()]];
      // A key that is held down would run through a whole turn.
      if (event.repeat && !arrow && event.key !== "Tab") event.preventDefault();
      else if (arrow) moveFocus(event, ...arrow);
      else shortcut?.();
    };
    addEventListener("keydown", press, listening);
    return () => listening.abort();
  }, []);

  useLayoutEffect(() => {
    const first = document.querySelector<HTMLElement>(FIRST_CHOICE[phase] ?? ":not(*)");
    // A screen reader's presses aren't keys, but they too leave the focus on what has just gone.
    const lost = hasPressed && !document.activeElement?.matches(":enabled, a, [tabindex]");
    if ((byKeyboard || lost) && !isElsewhere()) first?.focus({ preventScroll: true });
  }, [phase]);
}

function isElsewhere(): boolean {
  return !!document.activeElement?.closest("input, textarea, select, dialog, aside");
}

function moveFocus(event: KeyboardEvent, right: number, down: number): void {
  const centre = (element: Element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2] as const;
  };
  const choices = [...document.querySelectorAll<HTMLElement>(CHOICES)];
  const from = choices.find((choice) => choice === document.activeElement);
  const [x, y] = from ? centre(from) : [0, 0];
  const cost = (choice: HTMLElement) => {
    const [dx, dy] = [centre(choice)[0] - x, centre(choice)[1] - y];
    const [ahead, aside] = [dx * right + dy * down, Math.abs(dx * down + dy * right)];
    return ahead > 16 ? ahead + 3 * aside : Infinity;
  };
  const ahead = choices.filter((each) => cost(each) < Infinity).sort((a, b) => cost(a) - cost(b));
  (from ? ahead : choices)[0]?.focus();
  event.preventDefault();
}
