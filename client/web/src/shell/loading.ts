import { useEffect, useState } from "preact/hooks";

import { messageOf } from "../api/errors";
import { language } from "../words/language";

export interface Loading<Data> {
  /** While it is loaded again, this is still the last that came. */
  data?: Data;
  error?: string;
  reload: () => void;
  /** For when an action's response already has the new data. */
  replace: (data: Data) => void;
}

type Load<Data> = (stop: AbortSignal) => Promise<Data>;

/** Loads again whenever one of the `keys` changes, or the language that the server words it in. */
export function useLoading<Data>(load: Load<Data>, keys: unknown[] = []): Loading<Data> {
  return useResult(load, [...keys, language.value]);
}

/** For what does more than read, and so mustn't be repeated. */
export function useOnce<Data>(load: Load<Data>): Loading<Data> {
  return useResult(load, []);
}

function useResult<Data>(load: Load<Data>, keys: unknown[]): Loading<Data> {
  const [state, setState] = useState<{ data?: Data; error?: string }>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    const running = new AbortController();
    const settle = (next: typeof state) => running.signal.aborted || setState(next);
    load(running.signal).then(
      (data) => settle({ data }),
      (error: unknown) => running.signal.aborted || settle({ error: messageOf(error) }),
    );
    return () => running.abort();
  }, [...keys, round]);
  return {
    ...state,
    reload: () => setRound((last) => last + 1),
    replace: (data) => setState({ data }),
  };
}
