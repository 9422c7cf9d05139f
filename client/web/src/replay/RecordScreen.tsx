/** Replaying a record from a file, which the server checks and doesn't store. */

import { useState } from "preact/hooks";

import { ask, replays } from "../api/client";
import { Problem } from "../api/errors";
import { Form } from "../shell/actions";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { navigate } from "../shell/router";
import { Screen } from "../shell/Screen";
import { recall, remember } from "../shell/storage";
import { general } from "../words/general";
import { records as words, replayScreen } from "../words/replay";
import { OpenReplay } from "./ReplayScreen";

const LARGEST_FILE = 1_000_000;
/** So that a reload finds it. Like all that begins with "game:", it goes at logout. */
const KEY = "game:record";

export function OpenRecord() {
  const [text, setText] = useState("");
  const [file, setFile] = useState<File>();
  async function open() {
    const record = file ? await textOf(file) : text;
    await replayOf(record);
    remember(KEY, record);
    navigate("/replay/record");
  }
  return (
    <Screen title={general.openRecord}>
      <p>{words.help}</p>
      <Form action={open} submit={words.submit}>
        <label class="field">
          <b>{words.file}</b>
          <input type="file" onChange={(event) => setFile(event.currentTarget.files?.[0])} />
        </label>
        <label class="field">
          <b>{words.text}</b>
          <textarea
            rows={6}
            required={!file}
            disabled={!!file}
            spellcheck={false}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
      </Form>
    </Screen>
  );
}

export function RecordScreen({ sheet }: { sheet: string }) {
  const [record] = useState(() => recall(KEY));
  const loading = useLoading(async (stop) => typeof record === "string" && replayOf(record, stop));
  if (typeof record !== "string") return <OpenRecord />;
  const another = (
    <a class="button" href="/replay">
      {words.another}
    </a>
  );
  if (loading.data && loading.data.steps.length) {
    const opened = { replay: loading.data, admitted: false };
    return <OpenReplay {...opened} path="/replay/record" sheet={sheet} about={another} />;
  }
  return (
    <Screen title={general.openRecord}>
      <Loaded from={loading}>{() => <p>{replayScreen.neverDealt}</p>}</Loaded>
      {another}
    </Screen>
  );
}

async function replayOf(record: string, stop?: AbortSignal) {
  const source = { kind: { case: "record", value: record } } as const;
  return (await ask(replays.getReplay, { source }, { stop })).replay;
}

/** Windows' shell writes UTF-16, and marks it so. */
async function textOf(file: File): Promise<string> {
  if (file.size > LARGEST_FILE) throw new Problem(words.tooLarge);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);
}
