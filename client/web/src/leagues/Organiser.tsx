/** The organiser's acts on a whole league. Each is a sheet. */

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

import { ask } from "../api/client";
import { duration } from "../api/durations";
import { Problem } from "../api/errors";
import { type League, LeagueMembership, LeagueStatus } from "../gen/arboretum/v1/leagues_pb";
import { Form } from "../shell/actions";
import { Select, TextField } from "../shell/fields";
import { toast } from "../shell/Toasts";
import { newLeague } from "../words/leagues";
import { organising as words } from "../words/organising";
import { menu } from "../words/play";
import { DAY, HOUR, lengths, MINUTE } from "../words/time";
import { isPastSeason, leaguePath, leagues } from "./api";
import { EditLeague, NextSeason } from "./LeagueForm";
import type { SheetProps as Props } from "./useLeague";

const EXTENSIONS = [5 * MINUTE, HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY];
const RECOUNT_MS = 3000;

/** The last part of its address, its title and its content. */
export type Act = [string, string, (props: Props) => ComponentChildren];

/** A ladder's past season has none, since the server would apply them to the current one. */
export function actsOf(league: League): Act[] {
  const { organising, status, nextLeagueId } = league;
  const forming = status === LeagueStatus.FORMING;
  const running = status === LeagueStatus.RUNNING;
  const acts: (Act | false)[] = [
    forming && ["invite", words.invite, Invite],
    forming && ["start", words.start, Start],
    running && ["extend", words.extendAll, Extend],
    ["edit", words.edit(league), EditLeague],
    status !== LeagueStatus.CANCELLED && ["remove", words.remove, Remove],
    (forming || running) && ["cancel", words.cancel, Cancel],
    !(forming || running || nextLeagueId) && ["next", words.nextSeason, NextSeason],
  ];
  return organising && !isPastSeason(league) ? acts.filter((act) => act !== false) : [];
}

export function OrganiserMenu({ league }: { league: League }) {
  const entries = actsOf(league).flatMap(([part, name]) =>
    ["start", "next"].includes(part) ? [] : [[part, name]],
  );
  if (league.organising && league.pairings && league.status !== LeagueStatus.CANCELLED) {
    entries.unshift(["games", words.correctOne(league)]);
  }
  if (!entries.length) return null;
  return (
    <section>
      <h2>{words.title}</h2>
      <ul class="menu">
        {entries.map(([part, name]) => (
          <li key={part}>
            <a href={leaguePath(league, part)}>{name}</a>
          </li>
        ))}
      </ul>
    </section>
  );
}

function finish({ changed, close }: Props, message: string): void {
  toast(message);
  changed();
  close();
}

function Start(props: Props) {
  const { league, details } = props;
  useEffect(() => {
    props.changed();
    const timer = setInterval(() => document.hidden || props.changed(), RECOUNT_MS);
    return () => clearInterval(timer);
  }, []);
  async function start(requestId: string) {
    const now = (await ask(leagues.getLeague, { leagueId: league.id, pageSize: 1 })).league;
    if (now?.players !== league.players) {
      props.changed();
      throw new Problem(words.playersChanged);
    }
    await ask(leagues.startLeague, { leagueId: league.id, requestId });
    finish(props, words.started);
  }
  return (
    <Form action={start} submit={words.startWith(league.players)}>
      <p>{words.startMeans}</p>
      {details.invited.length > 0 && (
        <p class="warning">{words.unanswered(details.invited.length)}</p>
      )}
    </Form>
  );
}

function Invite(props: Props) {
  const [typed, setTyped] = useState("");
  async function invite(requestId: string) {
    const names = typed.split(/[\s,]+/).filter(Boolean);
    await ask(leagues.inviteToLeague, { leagueId: props.league.id, requestId, names });
    finish(props, words.invited(names));
  }
  return (
    <Form action={invite} submit={words.sendInvitations}>
      <TextField
        label={words.names}
        help={words.namesHelp}
        required
        value={typed}
        onChange={setTyped}
      />
    </Form>
  );
}

function Remove(props: Props) {
  const { league, details, standings, more } = props;
  const ranked = standings.filter(
    (line) => line.membership !== LeagueMembership.REMOVED && !line.player?.botLevel,
  );
  const names = [...ranked.map((line) => line.player), ...details.invited].map(
    (each) => each?.name ?? "",
  );
  const [player, setPlayer] = useState("");
  const [reason, setReason] = useState("");
  async function remove(requestId: string) {
    await ask(leagues.removeLeaguePlayer, { leagueId: league.id, requestId, player, reason });
    finish(props, words.removed(player));
  }
  if (!names.length && !more) return <p>{words.nobodyToRemove}</p>;
  const whom = { label: words.whom, required: true, value: player, onChange: setPlayer };
  return (
    <Form action={remove} submit={words.removeNow} look="danger">
      <p>{words.removeMeans(league)}</p>
      {more ? (
        <TextField {...whom} />
      ) : (
        <Select {...whom} choices={[["", words.choose], ...names.map((n) => [n, n] as const)]} />
      )}
      <Reason value={reason} onChange={setReason} />
    </Form>
  );
}

/** Without a `pairing`, it extends every open one. */
export function Extend(props: Props & { pairing?: number }) {
  const { league, pairing } = props;
  const [time, setTime] = useState(0);
  const [reason, setReason] = useState("");
  async function extend(requestId: string) {
    const request = { leagueId: league.id, requestId, pairing, time: duration(time), reason };
    await ask(leagues.extendLeagueDeadline, request);
    finish(props, pairing ? words.extended : words.extendedAll);
  }
  return (
    <Form action={extend} submit={words.extend}>
      {!pairing && <p>{words.extendAllMeans}</p>}
      <p class="small">{words.extendLimit(league)}</p>
      <Select
        label={menu.howMuch}
        value={time}
        choices={[[0, newLeague.oneTurn], ...lengths(EXTENSIONS)]}
        onChange={setTime}
      />
      <Reason value={reason} onChange={setReason} />
    </Form>
  );
}

function Cancel(props: Props) {
  const [reason, setReason] = useState("");
  async function cancel(requestId: string) {
    await ask(leagues.cancelLeague, { leagueId: props.league.id, requestId, reason });
    finish(props, words.cancelled);
  }
  return (
    <Form action={cancel} submit={words.cancelNow} look="danger">
      <p>{words.cancelMeans(props.league)}</p>
      <Reason value={reason} onChange={setReason} />
    </Form>
  );
}

export function Reason(props: { value: string; onChange: (reason: string) => void }) {
  return <TextField label={words.reason} help={words.reasonHelp} maxLength={200} {...props} />;
}
