import { useRef } from "preact/hooks";

import { onThisComputer, shareable } from "../api/server";
import { chunks } from "../chunks";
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
      {chunks.qrCode((chunk) => (
        <chunk.QrCode text={url} />
      ))}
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
