import type { Card } from "../gen/arboretum/v1/cards_pb";
import { cardInFull, table } from "../words/table";
import { CardFace } from "./Card";
import { cardName, classes } from "./cards";

export function Hand(props: {
  cards: Card[];
  /** Counts the cards that can't be seen too. */
  size: number;
  /** The names of those that were just drawn. */
  fresh?: Set<string>;
  picked?: string;
  /** Without this the cards are only shown. */
  onPick?: (card: string) => void;
  onGrab?: (event: PointerEvent, card: string) => void;
}) {
  const { cards, size, onPick, onGrab } = props;
  const unseen = Array.from({ length: size - cards.length }, (_, at) => at);
  return (
    <div class="hand" role="group" aria-label={table.hand} data-drop="hand">
      <div class="hand-cards" style={{ "--across": Math.max(4, Math.ceil(size / 2)) }}>
        {cards.map((card) => {
          const name = cardName(card);
          const fresh = props.fresh?.has(name);
          return (
            <button
              key={name}
              class={classes("held", fresh && "fresh")}
              aria-label={fresh ? table.justDrawn(cardInFull(card)) : cardInFull(card)}
              aria-pressed={onPick && name === props.picked}
              disabled={!onPick}
              onClick={() => onPick?.(name)}
              onPointerDown={(event) => onPick && onGrab?.(event, name)}
            >
              <CardFace card={card} />
            </button>
          );
        })}
        {unseen.map((at) => (
          <span key={at} class="held" role="img" aria-label={table.unseenCard}>
            <CardFace />
          </span>
        ))}
      </div>
    </div>
  );
}
