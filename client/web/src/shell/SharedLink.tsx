import { useMemo, useRef } from "preact/hooks";
import { encode } from "uqr";

import { onThisComputer, shareable } from "../api/server";
import { general } from "../words/general";
import { toast } from "./Toasts";

/** A link to hand to another person or device: to copy, to share, or to scan. */
export function SharedLink(props: { url: string; label: string; message?: string }) {
  const url = shareable(props.url);
  return (
    <div class="shared-link">
      <Copyable text={url} label={props.label} />
      {onThisComputer(url) ? (
        <p class="warning">{general.onlyThisComputer}</p>
      ) : (
        props.message &&
        "share" in navigator && (
          <button
            class="button primary"
            onClick={() =>
              void navigator.share({ text: props.message, url }).catch(() => undefined)
            }
          >
            {general.share}
          </button>
        )
      )}
      <QrCode text={url} />
    </div>
  );
}

export function Copyable({ text, label }: { text: string; label: string }) {
  const input = useRef<HTMLInputElement>(null);
  function copy() {
    input.current?.select();
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- Plain HTTP has no clipboard API.
    toast(document.execCommand("copy") ? general.copied : general.copyByHand);
  }
  return (
    <div class="copyable">
      <input ref={input} readOnly value={text} aria-label={label} />
      <button class="button" aria-label={general.copyWhat(label)} onClick={copy}>
        {general.copy}
      </button>
    </div>
  );
}

function QrCode({ text }: { text: string }) {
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
