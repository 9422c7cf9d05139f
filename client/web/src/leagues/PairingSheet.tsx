/** One pairing: its result, the way to its game, and what the organiser can do about it. */

import { useState } from "preact/hooks";

import { ask } from "../api/client";
import { Problem } from "../api/errors";
import { paced } from "../api/pages";
import { TimeLeft } from "../game/Prompt";
import {
  type LeaguePairing,
  LeaguePairing_VoidedBy,
  LeaguePairingState,
  LeagueStatus,
} from "../gen/arboretum/v1/leagues_pb";
import { account } from "../login/session";
import { Form } from "../shell/actions";
import { Select, Switch } from "../shell/fields";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { PlayerName } from "../shell/PlayerName";
import { toast } from "../shell/Toasts";
import { general } from "../words/general";
import { organising } from "../words/organising";
import { pairings as words } from "../words/pairings";
import { scores } from "../words/scores";
import { leagues, naming, replayPath } from "./api";
import { Extend, Reason } from "./Organiser";
import type { SheetProps as Props } from "./useLeague";

export function PairingSheet(props: Props & { round: number; number: number }) {
  const { league, details, round, number } = props;
  const loading = useLoading(
    async (stop) => {
      let pageToken = "";
      do {
        const request = { ...naming(league.id), round, pageToken, pageSize: 100 };
        const page = await paced(() => ask(leagues.listLeaguePairings, request, { stop }), stop);
        const found = page.pairings.find((each) => each.number === number);
        if (found) return found;
        pageToken = page.nextPageToken;
      } while (pageToken);
      throw new Problem(words.noSuch);
    },
    // A deal changes a pairing without changing the league, so each new reading of that counts.
    [round, number, details],
  );
  return <Loaded from={loading}>{(found) => <Pairing {...props} pairing={found} />}</Loaded>;
}

function Pairing(props: Props & { pairing: LeaguePairing }) {
  const { league, pairing } = props;
  const { seats, state, gameId, deadline } = pairing;
  const open = [LeaguePairingState.INVITED, LeaguePairingState.PLAYING].includes(state);
  const mayWatch = seats.some((seat) => seat.mine) || (account.value && !league.settings?.private);
  const mayAct = league.organising && league.status !== LeagueStatus.CANCELLED;
  return (
    <>
      <p>
        {words.state(pairing)}
        {deadline && " · "}
        <TimeLeft deadline={{ time: deadline }} />
      </p>
      <ul class="rows seats">
        {seats.map((seat, at) => (
          <li key={at}>
            <PlayerName player={seat.player} />
            <small>{words.seat(seat)}</small>
          </li>
        ))}
      </ul>
      {pairing.note && pairing.voidedBy !== LeaguePairing_VoidedBy.PLAYERS && (
        <p class="note">{words.reason(pairing.note)}</p>
      )}
      {pairing.hasReplay && (
        <a class="button primary" href={replayPath(league, gameId)}>
          {general.replay}
        </a>
      )}
      {open && gameId && mayWatch && (
        <a class="button primary" href={`/game/${gameId}`}>
          {words.toGame}
        </a>
      )}
      {mayAct && open && (
        <details class="panel">
          <summary>{organising.extendOne}</summary>
          <Extend {...props} pairing={pairing.number} />
        </details>
      )}
      {mayAct && seats.length > 1 && (
        <details class="panel">
          <summary>{organising.correct}</summary>
          <Correct {...props} />
        </details>
      )}
      {mayAct && state === LeaguePairingState.CORRECTED && (
        <details class="panel">
          <summary>{organising.undo}</summary>
          <Undo {...props} />
        </details>
      )}
    </>
  );
}

function Correct({ league, pairing, changed, close }: Props & { pairing: LeaguePairing }) {
  const [ranks, setRanks] = useState(pairing.seats.map((seat, at) => seat.rank || at + 1));
  const [noResult, setNoResult] = useState(false);
  const [reason, setReason] = useState("");
  async function correct(requestId: string) {
    const result = noResult ? { noResult } : { ranks };
    const request = { leagueId: league.id, requestId, pairing: pairing.number, reason, ...result };
    const after = (await ask(leagues.correctLeagueResult, request)).pairing;
    const same =
      after?.state === pairing.state && String(ranksIn(after)) === String(ranksIn(pairing));
    toast(same ? organising.alreadySo : organising.corrected);
    changed();
    close();
  }
  const warning = organising.correctWarning(league, pairing);
  const places = pairing.seats.map((_, at) => [at + 1, scores.place(at + 1)] as const);
  return (
    <Form action={correct} submit={organising.setResult}>
      {warning && <p class="warning">{warning}</p>}
      <p class="small">{organising.correctMeans}</p>
      <Switch label={organising.noResult} value={noResult} onChange={setNoResult} />
      {!noResult &&
        pairing.seats.map((seat, at) => (
          <Select
            key={at}
            label={organising.placeOf(seat.player?.name ?? "")}
            value={ranks[at] ?? 1}
            choices={places}
            onChange={(rank) => setRanks(ranks.with(at, rank))}
          />
        ))}
      <Reason value={reason} onChange={setReason} />
    </Form>
  );
}

function ranksIn({ seats }: LeaguePairing): number[] {
  return seats.map((seat) => seat.rank);
}

function Undo({ league, pairing, changed, close }: Props & { pairing: LeaguePairing }) {
  const [reason, setReason] = useState("");
  async function undo(requestId: string) {
    const request = { leagueId: league.id, requestId, pairing: pairing.number, reason };
    await ask(leagues.correctLeagueResult, { ...request, undo: true });
    toast(organising.undone);
    changed();
    close();
  }
  if (pairing.undoReopens && league.nextLeagueId) return <p>{organising.tooLateToUndo}</p>;
  return (
    <Form action={undo} submit={organising.undoNow}>
      <p class={pairing.undoReopens ? "warning" : ""}>{organising.undoMeans(league, pairing)}</p>
      <Reason value={reason} onChange={setReason} />
    </Form>
  );
}
