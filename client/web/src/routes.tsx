/** Which screen each address shows. */

import type { ComponentChildren } from "preact";

import { GameScreen } from "./game/GameScreen";
import { Rules } from "./game/Rules";
import { Inbox } from "./games/Inbox";
import { NewGame } from "./games/NewGame";
import { History, Lobby } from "./games/Shelves";
import { RegisterScreen } from "./login/Admission";
import { JoinScreen } from "./login/JoinScreen";
import { LoginScreen } from "./login/LoginScreen";
import { entering } from "./login/NameForm";
import { account as loggedIn } from "./login/session";
import { Welcome } from "./login/Welcome";
import { TurnScreen } from "./mail/TurnScreen";
import { UnsubscribeScreen } from "./mail/UnsubscribeScreen";
import { Failure } from "./shell/Loaded";
import { onDemand } from "./shell/onDemand";
import { route } from "./shell/router";
import { Screen } from "./shell/Screen";
import { general } from "./words/general";

const account = onDemand(general.places.account, () => import("./account/screens"));
const leagues = onDemand(general.places.leagues, () => import("./leagues/screens"));
const replay = onDemand(general.replay, () => import("./replay/screens"));
const scorer = onDemand(general.scorer, () => import("./scorer/Scorer"));

/** Each takes the rest of the path. The server's page.py lists the first parts too. */
type Screens = [RegExp, (...parts: string[]) => ComponentChildren][];

const FOR_ANYONE: Screens = [
  [/^\/join$/, () => <JoinScreen />],
  [/^\/turn(?:\/(\w+))?$/, (sheet = "") => <TurnScreen sheet={sheet} />],
  [/^\/unsubscribe\/[^/]+$/, () => <UnsubscribeScreen />],
  [/^\/register$/, () => <RegisterScreen />],
  [/^\/login$/, () => <LoginScreen />],
  [
    /^\/game\/(\w+)\/replay(?:\/(\w+))?$/,
    (id = "", sheet = "") =>
      replay((chunk) => <chunk.ReplayScreen key={id} id={id} sheet={sheet} />),
  ],
  [/^\/replay$/, () => replay((chunk) => <chunk.OpenRecord />)],
  [
    /^\/replay\/record(?:\/(\w+))?$/,
    (sheet = "") => replay((chunk) => <chunk.RecordScreen sheet={sheet} />),
  ],
  [/^\/leagues$/, () => leagues((chunk) => <chunk.Leagues />)],
  [
    /^\/league\/(\w+)(?:\/(\w+)(?:\/(\d{1,9}-\d{1,9}))?)?$/,
    (id = "", part = "", opened = "") =>
      leagues((chunk) => <chunk.LeagueScreen key={id} id={id} part={part} opened={opened} />),
  ],
  [/^\/score(?:\/(\w+))?$/, (part = "") => scorer((chunk) => <chunk.Scorer part={part} />)],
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
  [/^\/leagues\/new$/, () => leagues((chunk) => <chunk.NewLeague />)],
  [/^\/history$/, () => <History />],
  [
    /^\/game\/(\w+)(?:\/(\w+))?$/,
    (id = "", sheet = "") => <GameScreen key={id} id={id} sheet={sheet} />,
  ],
  [/^\/account$/, () => account((chunk) => <chunk.AccountScreen />)],
  [/^\/account\/name$/, () => account((chunk) => <chunk.Rename />)],
  [/^\/account\/devices$/, () => account((chunk) => <chunk.Devices />)],
  [/^\/account\/notices$/, () => account((chunk) => <chunk.NoticesScreen />)],
  [/^\/account\/privacy$/, () => account((chunk) => <chunk.PrivacyScreen />)],
  [/^\/account\/vacation$/, () => account((chunk) => <chunk.Vacation />)],
  [/^\/account\/logout$/, () => account((chunk) => <chunk.LogOut />)],
  [/^\/account\/delete$/, () => account((chunk) => <chunk.DeleteAccount />)],
];

export function CurrentScreen() {
  const path = route.value.path.replace(/(.)\/$/, "$1");
  for (const screens of [FOR_ANYONE, FOR_PLAYERS]) {
    for (const [pattern, screen] of screens) {
      const found = pattern.exec(path);
      const admitted = screens === FOR_ANYONE || (loggedIn.value && !entering.value);
      if (found) return admitted ? <>{screen(...found.slice(1))}</> : <Welcome />;
    }
  }
  return (
    <Screen title={general.notFound}>
      <Failure message={general.notFoundHelp} />
    </Screen>
  );
}
