import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";

import { offline } from "../api/connection";
import { general } from "../words/general";

const SHOWN_MS = 7000;
const latest = signal("");
let expiry: number | undefined;

/** Counts the open sheets. Only what is inside one can be seen above it, or heard. */
export const sheets = signal(0);

export function toast(message: string): void {
  latest.value = message;
  clearTimeout(expiry);
  expiry = window.setTimeout(() => (latest.value = ""), SHOWN_MS);
}

/** For a screen that a lost login leads to. The refusal that told of it would cover the heading. */
export function useNoStaleToast(): void {
  useEffect(() => toast(""), []);
}

export function Toasts({ inSheet = false }) {
  const shown = inSheet || !sheets.value;
  return (
    <div class="toasts" role="status">
      {shown && offline.value && <p class="toast offline">{general.offline}</p>}
      {shown && latest.value && <p class="toast">{latest.value}</p>}
    </div>
  );
}
