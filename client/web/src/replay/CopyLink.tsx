import { useLayoutEffect, useState } from "preact/hooks";

import { general } from "../words/general";
import { replay as words } from "../words/replay";

export function CopyLink({ hash }: { hash: string }) {
  const [said, say] = useState("");
  useLayoutEffect(() => say(""), [hash]);
  function copy() {
    history.replaceState(history.state, "", hash);
    const fill = (event: ClipboardEvent) => {
      event.clipboardData?.setData("text/plain", location.href);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- Plain HTTP has no clipboard API.
    say(document.execCommand("copy") ? general.copied : words.copyAddress);
    document.removeEventListener("copy", fill);
  }
  return (
    <span class="copy-link">
      <button class="button" onClick={copy}>
        {words.link}
      </button>
      <span role="status">{said && <span class="toast">{said}</span>}</span>
    </span>
  );
}
