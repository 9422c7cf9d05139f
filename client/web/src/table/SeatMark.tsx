/** A disc, a square, a triangle and a diamond, by seat. */
const SHAPES = [
  "M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13z",
  "M2.5 2.5h11v11h-11z",
  "M8 2l7 12H1z",
  "M8 1l7 7-7 7-7-7z",
];

/** A seat's own shape in its own colour. Elsewhere, the class `seat-N` sets `--seat` to that colour. */
export function SeatMark({ seat }: { seat: number }) {
  return (
    <svg class={`seat-mark seat-${seat}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={SHAPES[seat - 1]} />
    </svg>
  );
}
