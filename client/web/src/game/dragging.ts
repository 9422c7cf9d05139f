/** Dragging a card with a finger or a mouse. A target names itself in `data-drop`. */

const SLACK_PIXELS = 8;

/** Until the pointer has moved a little, this is still a tap and does nothing. */
export function drag(
  down: PointerEvent,
  handlers: { lift?: () => void; drop: (target: string) => void },
): void {
  const face = (down.currentTarget as HTMLElement).querySelector<HTMLElement>(".card");
  if (!face || down.button || !down.isPrimary) return;
  const { width, height } = face.getBoundingClientRect();
  const listening = new AbortController();
  let lifted: HTMLElement | undefined;
  let over: HTMLElement | null | undefined;

  function move(event: PointerEvent) {
    const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
    if (!face || (!lifted && distance < SLACK_PIXELS)) return;
    if (!lifted) {
      lifted = document.body.appendChild(document.createElement("div"));
      lifted.className = "dragged";
      lifted.append(face.cloneNode(true));
      handlers.lift?.();
    }
    const [left, top] = [event.clientX - width / 2, event.clientY - height / 2];
    lifted.style.cssText = `width:${width}px;height:${height}px;translate:${left}px ${top}px`;
    over?.removeAttribute("data-over");
    over = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-drop]");
    over?.setAttribute("data-over", "");
  }

  function end(event: PointerEvent) {
    listening.abort();
    if (!lifted) return;
    lifted.remove();
    over?.removeAttribute("data-over");
    // A drag that ends where it began would also count as a click.
    const signal = AbortSignal.timeout(0);
    addEventListener("click", (click) => click.stopPropagation(), { capture: true, signal });
    if (event.type === "pointerup" && over?.dataset.drop) handlers.drop(over.dataset.drop);
  }

  addEventListener("pointermove", move, listening);
  addEventListener("pointerup", end, listening);
  addEventListener("pointercancel", end, listening);
}
