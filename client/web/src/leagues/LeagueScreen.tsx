import { useEffect, useRef } from "preact/hooks";

import { LeagueStatus } from "../gen/arboretum/v1/leagues_pb";
import { LogInFirst } from "../login/LogInFirst";
import { account } from "../login/session";
import { Loaded } from "../shell/Loaded";
import { backTo, route } from "../shell/router";
import { Screen } from "../shell/Screen";
import { Sheet } from "../shell/Sheet";
import { league as words } from "../words/leagues";
import { pairings } from "../words/pairings";
import { AboutLeague, Leave, mayReport, ReportLeague, ShareLeague } from "./AboutLeague";
import { leaguePath } from "./api";
import { CrossTable } from "./CrossTable";
import { LeagueHistory } from "./LeagueHistory";
import { NextStep } from "./NextStep";
import { type Act, actsOf, OrganiserMenu } from "./Organiser";
import { PairingSheet } from "./PairingSheet";
import { Pairings } from "./Pairings";
import { PastSeasons } from "./PastSeasons";
import { Standings } from "./Standings";
import { type LeagueProps, useLeague } from "./useLeague";

/** By the last part of their address. */
const TABS = {
  "": Standings,
  table: CrossTable,
  games: Pairings,
  record: LeagueHistory,
};
type Tab = keyof typeof TABS;

/** `part` is a tab or a sheet. `opened` is a round and a pairing's number, as in "3-12". */
export function LeagueScreen(props: { id: string; part: string; opened: string }) {
  const { id, part } = props;
  const loading = useLeague(id, part === "table");
  const { data } = loading;
  return (
    <Screen wide={!!data} title={data?.league.title ?? words.name}>
      <Loaded from={loading}>{(found) => <LeaguePage {...found} {...props} />}</Loaded>
      {loading.error && !account.value && <LogInFirst />}
    </Screen>
  );
}

function LeaguePage(props: LeagueProps & { part: string; opened: string }) {
  const { league, part } = props;
  const begun = league.pairings > 0 || league.status === LeagueStatus.RUNNING;
  const tabs: Tab[] = begun ? ["", "table", "games", "record"] : ["", "record"];
  const tab = tabs.find((each) => each === part) ?? "";
  const Content = TABS[tab];
  const close = () => backTo(`/league/${league.id}${tab && `/${tab}`}`, route.value.hash);

  // On a phone, the organiser's menu leads to a tab from far below it.
  const bar = useRef<HTMLElement>(null);
  useEffect(() => {
    if (tab && (bar.current?.getBoundingClientRect().top ?? 0) < 0) bar.current?.scrollIntoView();
  }, [tab]);

  const [round = 0, number = 0] = props.opened.split("-").map(Number);
  const sheets: Act[] = [
    ["share", words.share, ShareLeague],
    ["leave", words.leaveTitle, Leave],
    ...actsOf(league),
  ];
  if (mayReport(league)) sheets.push(["report", words.report, ReportLeague]);
  const [, title, Opened] = sheets.find(([name]) => name === part) ?? [];
  return (
    <>
      <p class="lead league-progress">{words.progress(league)}</p>
      {league.about && (
        <p class="league-about" dir="auto">
          {league.about}
        </p>
      )}
      <div class="league">
        <NextStep {...props} />
        <div class="league-tables">
          <nav ref={bar} class="tabs" aria-label={words.parts}>
            {tabs.map((each) => (
              <a
                key={each}
                href={leaguePath(league, each)}
                aria-current={each === tab ? "page" : undefined}
              >
                {each || begun ? words.tabs[each] : words.entries}
              </a>
            ))}
          </nav>
          <Content {...props} />
          {!tab && league.previousLeagueId && <PastSeasons key={league.id} league={league} />}
        </div>
        <div class="league-facts">
          <OrganiserMenu league={league} />
          <AboutLeague {...props} />
        </div>
      </div>
      {title && Opened && (
        <Sheet title={title} onClose={close}>
          <Opened {...props} close={close} />
        </Sheet>
      )}
      {tab === "games" && number > 0 && (
        <Sheet title={pairings.title(round, number)} onClose={close}>
          <PairingSheet {...props} round={round} number={number} close={close} />
        </Sheet>
      )}
    </>
  );
}
