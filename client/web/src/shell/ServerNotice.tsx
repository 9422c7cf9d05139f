import { signal } from "@preact/signals";

import { server } from "../api/server";
import { general } from "../words/general";
import { Icon } from "./Icon";
import { recall, remember } from "./storage";

const dismissed = signal(recall("notice"));

/** What the operator wants every player to know. Once closed, it stays away until it changes. */
export function ServerNotice() {
  const { notice } = server.value;
  if (!notice || notice === dismissed.value) return null;
  return (
    <section class="server-notice" aria-label={general.notice}>
      <p dir="auto">{notice}</p>
      <button
        class="icon-button"
        aria-label={general.closeNotice}
        onClick={() => remember("notice", (dismissed.value = notice))}
      >
        <Icon name="close" />
      </button>
    </section>
  );
}
