import type { Card } from "../gen/arboretum/v1/cards_pb";
import { cardInFull, table } from "../words/table";
import { cardName, cardNamed, classes, letterOf } from "./cards";
import { TreeArt } from "./TreeArt";

/** A card that fills its parent, which names it. With none given, the back of one. */
export function CardFace({ card }: { card?: Card }) {
  if (!card) {
    return (
      <span class="card back" aria-hidden="true">
        <TreeArt letter="O" />
      </span>
    );
  }
  const letter = letterOf(card.species);
  return (
    <span class={`card ${letter}`} aria-hidden="true">
      <TreeArt letter={letter} />
      <span class="value" data-text={card.value} />
      <span class="letter" data-text={letter} />
    </span>
  );
}

/** A card within a line of text. With none given, one that is face down. */
export function Chip({ card, struck = false }: { card?: Card; struck?: boolean }) {
  if (!card) return <span class="chip back" role="img" aria-label={table.unseenCard} />;
  const name = cardInFull(card);
  return (
    <span
      class={classes("chip", letterOf(card.species), struck && "struck")}
      role="img"
      aria-label={struck ? table.cancelled(name) : name}
      title={name}
    >
      <TreeArt letter={letterOf(card.species)} />
      {cardName(card)}
    </span>
  );
}

export function Chips({ cards }: { cards: Card[] }) {
  return (
    <span class="chips">
      {cards.map((card) => (
        <Chip key={cardName(card)} card={card} />
      ))}
    </span>
  );
}

/** One of the server's sentences, with each card that it names drawn as one. */
export function Sentence({ text }: { text: string }) {
  const parts = text.split(/(?<![\p{L}\p{N}_-])([BCDHJMORTW][1-8](?![\p{L}\p{N}_-])[.,:;]?)/u);
  const drawn = (part: string, at: number) => (
    <span key={at} class="unbroken">
      <Chip card={cardNamed(part)} />
      {part.slice(2)}
    </span>
  );
  return <>{parts.map((part, at) => (at % 2 ? drawn(part, at) : part))}</>;
}
