import { useEffect, useState } from "preact/hooks";

import { ask, chats } from "../api/client";
import { limit } from "../api/server";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { recall, remember } from "../shell/storage";
import { notes as words } from "../words/play";
import type { LiveGame } from "./live";

const PAUSE_MS = 600;

export function Notes({ live }: { live: LiveGame }) {
  const loading = useLoading((stop) => ask(chats.getNotes, { gameId: live.id }, { stop }));
  return <Loaded from={loading}>{({ text }) => <Editor live={live} stored={text} />}</Loaded>;
}

/** What is typed stays in the browser until the server has it. */
function Editor({ live, stored }: { live: LiveGame; stored: string }) {
  const key = live.key("notes");
  const [text, setText] = useState(() => (recall(key) as string | undefined) ?? stored);
  const [settled, setSettled] = useState(text);

  async function save(latest: string, stop?: AbortSignal) {
    if (recall(key) === undefined && latest === stored && settled === stored) return latest;
    await ask(chats.setNotes, { gameId: live.id, text: latest }, { stop });
    if (recall(key) === latest) remember(key);
    return latest;
  }
  const saving = useLoading((stop) => save(settled, stop), [settled]);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  useEffect(
    () => () => {
      const unsaved = recall(key);
      if (typeof unsaved === "string") save(unsaved).catch(() => undefined);
    },
    [],
  );

  return (
    <div class="field">
      <label for="notes">{words.onlyYou}</label>
      <textarea
        id="notes"
        rows={8}
        maxLength={limit("notes")}
        value={text}
        onInput={({ currentTarget: { value } }) => {
          remember(key, value);
          setText(value);
        }}
      />
      <small role="status">
        {saving.error ?? (saving.data === text ? words.saved : words.saving)}
      </small>
    </div>
  );
}
