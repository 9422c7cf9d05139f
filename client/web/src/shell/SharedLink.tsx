import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { onThisComputer, shareable } from "../api/server";
import { chunks } from "../chunks";
import { general } from "../words/general";

/** Asked at each press, for a link that can be withdrawn. It fails if there is none to hand on. */
type Latest = () => Promise<string>;

/** A link to hand to another person or device: to copy, to share, or to scan. */
export function SharedLink(props: {
  url: string;
  label: string;
  message?: string;
  latest?: Latest;
}) {
  const { latest, message } = props;
  const url = shareable(props.url);
  const checked = latest && (() => latest().then(shareable));
  const share = async () =>
    navigator.share({ text: message, url: checked ? await checked() : url });
  return (
    <div class="shared-link">
      <Copyable text={url} label={props.label} latest={checked} />
      {onThisComputer(url) ? (
        <p class="warning">{general.onlyThisComputer}</p>
      ) : (
        message &&
        "share" in navigator && (
          <button class="button primary" onClick={() => void share().catch(() => undefined)}>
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

export function Copyable(props: { text: string; label: string; latest?: Latest }) {
  const { text, label } = props;
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<{ text: string; done: boolean }>();
  useLayoutEffect(() => {
    if (!copied || copied.done) return;
    input.current?.select();
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- A last try, for plain HTTP.
    if (document.execCommand("copy")) setCopied({ ...copied, done: true });
  }, [copied]);
  async function copy() {
    setCopied(undefined);
    const coming = props.latest?.() ?? Promise.resolve(text);
    const done = await toClipboard(coming).then(
      () => true,
      () => false,
    );
    setCopied({ text: await coming, done });
  }
  return (
    <div class="copyable">
      <input ref={input} readOnly value={text} aria-label={label} />
      <button
        class="button"
        aria-label={general.copyWhat(label)}
        onClick={() => void copy().catch(() => undefined)}
      >
        {general.copy}
      </button>
      <small role="status">
        {copied?.text === text && (copied.done ? general.copied : general.copyByHand)}
      </small>
    </div>
  );
}

/**
 * Safari allows a write only in the press itself, but takes one whose text is still to come.
 * Over plain HTTP there is no clipboard, and this fails.
 */
async function toClipboard(text: Promise<string>): Promise<void> {
  if (!("ClipboardItem" in window)) return navigator.clipboard.writeText(await text);
  const type = "text/plain";
  const blob = text.then((each) => new Blob([each], { type }));
  await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ [type]: blob })])]);
}
