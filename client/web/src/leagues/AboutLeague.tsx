/** A league's terms, and what any of its players can do: share, export, leave and report it. */

import { useState } from "preact/hooks";

import { ask, reports } from "../api/client";
import { isClosed } from "../api/server";
import { type League, LeagueMembership, LeagueStatus } from "../gen/arboretum/v1/leagues_pb";
import { LogInFirst } from "../login/LogInFirst";
import { account } from "../login/session";
import { ActionButton, Form } from "../shell/actions";
import { download } from "../shell/download";
import { navigate } from "../shell/router";
import { SharedLink } from "../shell/SharedLink";
import { toast } from "../shell/Toasts";
import { league as words } from "../words/leagues";
import { report } from "../words/privacy";
import { leaguePath, leagues, naming } from "./api";
import { TextArea } from "./TextArea";
import type { LeagueProps, SheetProps } from "./useLeague";

export function AboutLeague({ league }: LeagueProps) {
  async function saveCsv() {
    const { csv, fileName } = await ask(leagues.exportLeague, naming(league.id));
    download(fileName, csv, "text/csv");
  }
  const forming = league.status === LeagueStatus.FORMING;
  return (
    <section class="panel">
      <h2>{words.about}</h2>
      <ul class="terms">
        {words.terms(league).map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
      {mayShare(league) && !(forming && league.organising) && (
        <a class="button" href={leaguePath(league, "share")}>
          {words.share}
        </a>
      )}
      {!forming && <ActionButton action={saveCsv}>{words.csv}</ActionButton>}
      {!forming && !account.value && <LogInFirst />}
      {mayLeave(league) && (
        <a class="button" href={leaguePath(league, "leave")}>
          {words.leave}
        </a>
      )}
      {mayReport(league) && (
        <p class="links small">
          <a href={leaguePath(league, "report")}>{words.report}</a>
        </p>
      )}
    </section>
  );
}

function mayShare(league: League): boolean {
  return !league.settings?.private || !!league.secret;
}

export function mayReport(league: League): boolean {
  return !!account.value && !league.organising;
}

function mayLeave({ membership, status, inNextSeason }: League): boolean {
  const goesOn = status === LeagueStatus.FORMING || status === LeagueStatus.RUNNING;
  return inNextSeason || (goesOn && membership === LeagueMembership.PLAYING);
}

export function ShareLeague({ league, changed }: LeagueProps) {
  async function replace(requestId: string) {
    await ask(leagues.replaceLeagueLink, { leagueId: league.id, requestId });
    toast(words.replaced);
    changed();
  }
  if (!mayShare(league)) return <p>{words.askForLink(league)}</p>;
  return (
    <>
      <p>{words.linkMeans(league, isClosed())}</p>
      <SharedLink url={league.url} label={words.link} message={words.message(league)} />
      {league.organising && league.settings?.private && (
        <>
          <ActionButton look="danger" action={replace}>
            {words.replace}
          </ActionButton>
          <small>{words.replaceMeans}</small>
        </>
      )}
    </>
  );
}

export function Leave({ league, changed, close }: SheetProps) {
  async function leave(requestId: string) {
    await ask(leagues.leaveLeague, { leagueId: league.id, requestId });
    if (league.status === LeagueStatus.FORMING && !league.organising) {
      navigate("/leagues", { replace: true }); // A private league may now be closed to them.
    } else {
      changed();
      close();
    }
  }
  if (!mayLeave(league)) return <p>{words.nothingToLeave}</p>;
  return (
    <Form action={leave} submit={words.leaveNow} look="danger">
      <p>{words.leaveMeans(league)}</p>
    </Form>
  );
}

export function ReportLeague({ league, close }: SheetProps) {
  const [reason, setReason] = useState("");
  async function send(requestId: string) {
    await ask(reports.reportGame, { ...naming(league.id), requestId, reason });
    close();
    toast(report.sent);
  }
  return (
    <Form action={send} submit={report.send}>
      <p>{words.reportMeans}</p>
      <TextArea label={report.reason} maxLength={2000} value={reason} onChange={setReason} />
    </Form>
  );
}
