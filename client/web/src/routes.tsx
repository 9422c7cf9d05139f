/** Which screen each address shows. */

import { type ComponentChildren, Fragment } from "preact";

import { chunks } from "./chunks";
import { GameScreen } from "./game/GameScreen";
import { Rules } from "./game/Rules";
import { Inbox } from "./games/Inbox";
import { Lobby } from "./games/Shelves";
import { JoinScreen } from "./login/JoinScreen";
import { entering } from "./login/NameForm";
import { account, departures } from "./login/session";
import { Welcome } from "./login/Welcome";
import { TurnScreen } from "./mail/TurnScreen";
import { Failure } from "./shell/Loaded";
import { decoded } from "./shell/paths";
import { route } from "./shell/router";
import { isClosed } from "./api/server";
import { Screen } from "./shell/Screen";
import { general } from "./words/general";

/** Each takes the rest of the path. The server's page.py lists the first parts too. */
type Screens = [RegExp, (...parts: string[]) => ComponentChildren][];

const FOR_ANYONE: Screens = [
  [/^\/join$/, () => <JoinScreen />],
  [/^\/turn(?:\/(\w+))?$/, (sheet = "") => <TurnScreen sheet={sheet} />],
  [/^\/unsubscribe\/[^/]+$/, () => chunks.login((chunk) => <chunk.UnsubscribeScreen />)],
  [/^\/register$/, () => chunks.login((chunk) => <chunk.RegisterScreen />)],
  [/^\/login$/, () => chunks.login((chunk) => <chunk.LoginScreen />)],
  [/^\/score(?:\/(\w+))?$/, (part = "") => chunks.scorer((chunk) => <chunk.Scorer part={part} />)],
  [
    /^\/rules$/,
    () => (
      <Screen title={general.rules}>
        <Rules Heading="h2" />
      </Screen>
    ),
  ],
];

/** A closed server shows these only to its members, and to whoever brings a link's secret. */
const FOR_VISITORS: Screens = [
  [
    /^\/game\/(\w+)\/replay(?:\/(\w+))?$/,
    (id = "", sheet = "") =>
      chunks.replay((chunk) => <chunk.ReplayScreen key={id} id={id} sheet={sheet} />),
  ],
  [/^\/replay$/, () => chunks.replay((chunk) => <chunk.OpenRecord />)],
  [
    /^\/replay\/record(?:\/(\w+))?$/,
    (sheet = "") => chunks.replay((chunk) => <chunk.RecordScreen sheet={sheet} />),
  ],
  [/^\/puzzles$/, () => chunks.puzzles((chunk) => <chunk.Puzzles />)],
  [
    /^\/puzzle(?:\/(\d{1,9})(?:\/(\w+))?)?$/,
    (number = "0", part = "") =>
      chunks.puzzles((chunk) => <chunk.PuzzleAt number={+number} part={part} />),
  ],
  [/^\/leagues$/, () => chunks.leagues((chunk) => <chunk.Leagues />)],
  [
    /^\/league\/(\w+)(?:\/(\w+)(?:\/(\d{1,9}-\d{1,9}))?)?$/,
    (id = "", part = "", opened = "") =>
      chunks.leagues((chunk) => (
        <chunk.LeagueScreen key={id} id={id} part={part} opened={opened} />
      )),
  ],
];

const FOR_PLAYERS: Screens = [
  [/^\/$/, () => <Inbox />],
  [/^\/new$/, () => chunks.newGame((chunk) => <chunk.NewGame />)],
  [/^\/lobby$/, () => <Lobby />],
  [/^\/leagues\/new$/, () => chunks.leagues((chunk) => <chunk.NewLeague />)],
  [/^\/history$/, () => chunks.history((chunk) => <chunk.History />)],
  [/^\/insights$/, () => chunks.history((chunk) => <chunk.Insights />)],
  [
    /^\/insights\/(draws|plants|discards|unscored|reviewed|unreviewed)$/,
    (name = "") => chunks.history((chunk) => <chunk.FigureGames key={name} name={name} />),
  ],
  [
    /^\/mistakes(?:\/(\w+)\/(\d)\/(\d{1,4}))?$/,
    (id = "", seat = "", revision = "") =>
      chunks.history((chunk) => (
        <chunk.Mistakes id={id} seat={Number(seat)} revision={Number(revision)} />
      )),
  ],
  [
    /^\/game\/(\w+)(?:\/(\w+))?$/,
    (id = "", sheet = "") => <GameScreen key={id} id={id} sheet={sheet} />,
  ],
  [/^\/players$/, () => chunks.players((chunk) => <chunk.Players />)],
  [
    /^\/player\/([^/]+)$/,
    (name = "") => chunks.players((chunk) => <chunk.Profile key={name} name={decoded(name)} />),
  ],
  [/^\/account\/profile$/, () => chunks.players((chunk) => <chunk.ProfileSettings />)],
  [/^\/account$/, () => chunks.account((chunk) => <chunk.AccountScreen />)],
  [/^\/account\/name$/, () => chunks.account((chunk) => <chunk.Rename />)],
  [/^\/account\/devices$/, () => chunks.account((chunk) => <chunk.Devices />)],
  [/^\/account\/notices$/, () => chunks.account((chunk) => <chunk.NoticesScreen />)],
  [/^\/account\/privacy$/, () => chunks.account((chunk) => <chunk.PrivacyScreen />)],
  [/^\/account\/vacation$/, () => chunks.account((chunk) => <chunk.Vacation />)],
  [/^\/account\/logout$/, () => chunks.account((chunk) => <chunk.LogOut />)],
  [/^\/account\/delete$/, () => chunks.account((chunk) => <chunk.DeleteAccount />)],
];

export function CurrentScreen() {
  const path = route.value.path.replace(/(.)\/$/, "$1");
  const mayVisit = !isClosed() || new URLSearchParams(route.value.hash.slice(1)).has("key");
  for (const screens of [FOR_ANYONE, FOR_VISITORS, FOR_PLAYERS]) {
    for (const [pattern, screen] of screens) {
      const found = pattern.exec(path);
      const open = screens === FOR_ANYONE || (screens === FOR_VISITORS && mayVisit);
      const admitted = open || (account.value && !entering.value);
      if (!found) continue;
      if (!admitted) return <Welcome />;
      return <Fragment key={departures.value}>{screen(...found.slice(1))}</Fragment>;
    }
  }
  return (
    <Screen title={general.notFound}>
      <Failure message={general.notFoundHelp} />
    </Screen>
  );
}
