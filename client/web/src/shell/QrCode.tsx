import { useMemo } from "preact/hooks";
import { encode } from "uqr";

import { general } from "../words/general";

export function QrCode({ text }: { text: string }) {
  const { size, data } = useMemo(() => encode(text, { ecc: "M", border: 4 }), [text]);
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg class="qr-code" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={general.qrCode}>
      <path d={squares.join("")} />
    </svg>
  );
}
