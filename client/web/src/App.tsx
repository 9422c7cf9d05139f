import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";

import { AccountScreen, DeleteAccount, LogOut, Rename, Vacation } from "./account/AccountScreen";
import { Devices } from "./account/Devices";
import { NoticesScreen } from "./account/Notices";
import { renewSubscription } from "./account/push";
import { meetServer } from "./api/server";
import { GameScreen } from "./game/GameScreen";
import { resendSavedMoves } from "./game/live";
import { Rules } from "./game/Rules";
import { Inbox } from "./games/Inbox";
import { NewGame } from "./games/NewGame";
import { History, Lobby } from "./games/Shelves";
import { JoinScreen } from "./login/JoinScreen";
import { LoginScreen } from "./login/LoginScreen";
import { account, resumeLogin } from "./login/session";
import { entering } from "./login/NameForm";
import { Welcome } from "./login/Welcome";
import { TurnScreen } from "./mail/TurnScreen";
import { UnsubscribeScreen } from "./mail/UnsubscribeScreen";
import { OpenRecord, RecordScreen } from "./replay/RecordScreen";
import { ReplayScreen } from "./replay/ReplayScreen";
import { Scorer } from "./scorer/Scorer";
import { Failure, Waiting } from "./shell/Loaded";
import { useLoading } from "./shell/loading";
import { route } from "./shell/router";
import { Screen } from "./shell/Screen";
import { Toasts } from "./shell/Toasts";
import { TreeDrawings } from "./table/TreeArt";
import { brand } from "./words/brand";
import { general } from "./words/general";

/** Each takes the rest of the path. The server's page.py lists the first parts too. */
type Screens = [RegExp, (...parts: string[]) => ComponentChildren][];

const FOR_ANYONE: Screens = [
  [/^\/join$/, () => <JoinScreen />],
  [/^\/turn(?:\/(\w+))?$/, (sheet = "") => <TurnScreen sheet={sheet} />],
  [/^\/unsubscribe\/[^/]+$/, () => <UnsubscribeScreen />],
  [/^\/login$/, () => <LoginScreen />],
  [
    /^\/game\/(\w+)\/replay(?:\/(\w+))?$/,
    (id = "", sheet = "") => <ReplayScreen key={id} id={id} sheet={sheet} />,
  ],
  [/^\/replay$/, () => <OpenRecord />],
  [/^\/replay\/record(?:\/(\w+))?$/, (sheet = "") => <RecordScreen sheet={sheet} />],
  [/^\/score(?:\/(\w+))?$/, (part = "") => <Scorer part={part} />],
  [
    /^\/rules$/,
    () => (
      <Screen title={general.rules}>
        <Rules Heading="h2" />
      </Screen>
    ),
  ],
];

const FOR_PLAYERS: Screens = [
  [/^\/$/, () => <Inbox />],
  [/^\/new$/, () => <NewGame />],
  [/^\/lobby$/, () => <Lobby />],
  [/^\/history$/, () => <History />],
  [
    /^\/game\/(\w+)(?:\/(\w+))?$/,
    (id = "", sheet = "") => <GameScreen key={id} id={id} sheet={sheet} />,
  ],
  [/^\/account$/, () => <AccountScreen />],
  [/^\/account\/name$/, () => <Rename />],
  [/^\/account\/devices$/, () => <Devices />],
  [/^\/account\/notices$/, () => <NoticesScreen />],
  [/^\/account\/vacation$/, () => <Vacation />],
  [/^\/account\/logout$/, () => <LogOut />],
  [/^\/account\/delete$/, () => <DeleteAccount />],
];

export function App() {
  const started = useLoading((stop) => Promise.all([meetServer(stop), resumeLogin(stop)]));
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

function CurrentScreen() {
  const path = route.value.path.replace(/(.)\/$/, "$1");
  for (const screens of [FOR_ANYONE, FOR_PLAYERS]) {
    for (const [pattern, screen] of screens) {
      const found = pattern.exec(path);
      const admitted = screens === FOR_ANYONE || (account.value && !entering.value);
      if (found) return admitted ? <>{screen(...found.slice(1))}</> : <Welcome />;
    }
  }
  return (
    <Screen title={general.notFound}>
      <Failure message={general.notFoundHelp} />
    </Screen>
  );
}
