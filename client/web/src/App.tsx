import { useEffect, useErrorBoundary, useState } from "preact/hooks";

import { renewSubscription } from "./account/push";
import { meetServer } from "./api/server";
import { resendSavedMoves } from "./game/live";
import { account, resumeLogin } from "./login/session";
import { CurrentScreen } from "./routes";
import { Failure, Waiting } from "./shell/Loaded";
import { useOnce } from "./shell/loading";
import { route } from "./shell/router";
import { Screen } from "./shell/Screen";
import { Toasts } from "./shell/Toasts";
import { TreeDrawings } from "./table/TreeArt";
import { brand } from "./words/brand";
import { general } from "./words/general";

export function App() {
  const started = useOnce((stop) => Promise.all([meetServer(stop), resumeLogin(stop)]));
  const [broken, setBroken] = useState(false);
  useErrorBoundary((error) => {
    console.error(error);
    setBroken(true);
  });
  useEffect(() => setBroken(false), [route.value]);
  useEffect(() => {
    if (!started.data || !account.value) return;
    resendSavedMoves();
    renewSubscription().catch(() => undefined);
  }, [started.data, account.value?.id]);

  const failure = broken ? general.broken : started.error;
  return (
    <>
      <TreeDrawings />
      {started.data && !failure ? (
        <CurrentScreen />
      ) : (
        <Screen title={brand}>
          {failure ? <Failure message={failure} retry={() => location.reload()} /> : <Waiting />}
        </Screen>
      )}
      <Toasts />
    </>
  );
}
