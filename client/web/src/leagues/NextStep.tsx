/** The top of a league's page: whatever there is for this viewer to do now. */

import { ask, games } from "../api/client";
import { isClosed } from "../api/server";
import { joinKeptSeats } from "../game/joining";
import { TimeLeft } from "../game/Prompt";
import { Status } from "../gen/arboretum/v1/game_pb";
import {
  LeagueMembership,
  type LeaguePairing,
  LeaguePairingState,
  LeagueStatus,
} from "../gen/arboretum/v1/leagues_pb";
import { HowToGetIn } from "../login/Admission";
import { Garden } from "../login/Garden";
import { LogInOrRegister } from "../login/LogInFirst";
import { entering, NameForm } from "../login/NameForm";
import { account } from "../login/session";
import { ActionButton, Form } from "../shell/actions";
import { navigate } from "../shell/router";
import { toast } from "../shell/Toasts";
import { league as words } from "../words/leagues";
import { organising } from "../words/organising";
import { pairings } from "../words/pairings";
import { isPastSeason, leaguePath, leagues, naming, seasonPath } from "./api";
import type { LeagueProps } from "./useLeague";

export function NextStep(props: LeagueProps) {
  const { league, details } = props;
  const forming = league.status === LeagueStatus.FORMING;
  const over = !forming && league.status !== LeagueStatus.RUNNING;
  const ladder = !!league.settings?.repeat;
  const barred = [LeagueMembership.PLAYING, LeagueMembership.REMOVED].includes(league.membership);
  const joins = ladder
    ? !(over || barred || league.inNextSeason)
    : forming &&
      [LeagueMembership.UNSPECIFIED, LeagueMembership.INVITED].includes(league.membership);
  const [part, start] = [words.part(league), words.howItStarts(league)];
  return (
    <div class="league-step">
      {league.status === LeagueStatus.ENDED && <Winners {...props} />}
      {part && <p class="note">{part}</p>}
      {start && <p class={league.startMissed ? "warning" : "note"}>{start}</p>}
      {forming && league.organising && <Gathering {...props} />}
      {joins && <Join {...props} />}
      {details.ownPairings.length > 0 && <OwnPairings {...props} />}
      {isPastSeason(league) ? (
        <a class="button primary" href={seasonPath(league.currentLeagueId)}>
          {words.toCurrentSeason}
        </a>
      ) : league.nextLeagueId ? (
        <a class="button primary" href={`/league/${league.nextLeagueId}`}>
          {words.toNextSeason}
        </a>
      ) : (
        over &&
        league.organising && (
          <a class="button primary" href={leaguePath(league, "next")}>
            {organising.nextSeason}
          </a>
        )
      )}
    </div>
  );
}

function Join({ league, changed }: LeagueProps) {
  const invited =
    league.membership === LeagueMembership.INVITED && league.status === LeagueStatus.FORMING;
  async function join(requestId: string) {
    await ask(leagues.joinLeague, { ...naming(league.id), requestId });
    changed();
  }
  async function decline(requestId: string) {
    await ask(leagues.leaveLeague, { leagueId: league.id, requestId });
    navigate("/leagues", { replace: true });
  }
  if (league.settings?.botsOnly && !account.value?.isBot) {
    return (
      <section class="panel">
        <p>{words.onlyBotsJoin}</p>
        <code class="league-command">{words.joinCommand(league)}</code>
      </section>
    );
  }
  return (
    <section class="panel">
      <p>{words.joinMeans(league)}</p>
      <p class="small">{words.summary(league)}</p>
      {account.value && !entering.value ? (
        <Form action={join} submit={words.join} look={league.organising ? "" : "primary"} />
      ) : (
        <LogInOrRegister>
          {isClosed() && <HowToGetIn />}
          <NameForm submit={words.join} then={join} />
        </LogInOrRegister>
      )}
      {invited && <ActionButton action={decline}>{words.decline}</ActionButton>}
    </section>
  );
}

function Gathering({ league }: LeagueProps) {
  const { tableSize = 2, bots = [] } = league.settings ?? {};
  const enough = league.players >= Math.max(tableSize, bots.length + 1);
  return (
    <section class="panel">
      <p>{organising.findPlayers(league)}</p>
      <a class={`button ${enough ? "" : "primary"}`} href={leaguePath(league, "share")}>
        {words.share}
      </a>
      {enough && (
        <a class="button primary" href={leaguePath(league, "start")}>
          {organising.start}
        </a>
      )}
    </section>
  );
}

function Winners({ league, details }: LeagueProps) {
  if (!league.winners.length) return <p class="note">{words.noWinner}</p>;
  return (
    <section class="panel winners">
      <Garden />
      <h2>{words.winners(league, details.ownStanding?.winner ?? false)}</h2>
    </section>
  );
}

function waitsForMe({ state, seats }: LeaguePairing): boolean {
  return state === LeaguePairingState.INVITED && seats.some((seat) => seat.mine && seat.awaited);
}

/** Gives the game only if it still waited, and a seat was taken. */
async function accept({ gameId }: LeaguePairing) {
  const { game } = await ask(games.getGame, { gameId });
  return game?.status === Status.WAITING ? joinKeptSeats(game) : undefined;
}

function OwnPairings({ details, changed }: LeagueProps) {
  const waiting = details.ownPairings.filter(waitsForMe);
  async function acceptAll() {
    let accepted = 0;
    try {
      for (const pairing of waiting) if (await accept(pairing)) accepted++;
    } finally {
      changed();
    }
    toast(pairings.accepted(accepted));
  }
  return (
    <section>
      <h2>{pairings.yours}</h2>
      {waiting.length > 1 && (
        <ActionButton look="primary" action={acceptAll}>
          {pairings.acceptAll(waiting.length)}
        </ActionButton>
      )}
      <ul class="rows seats">
        {details.ownPairings.map((pairing) => (
          <OwnPairing key={pairing.number} pairing={pairing} oneOfSeveral={waiting.length > 1} />
        ))}
      </ul>
    </section>
  );
}

function OwnPairing({ pairing, oneOfSeveral }: { pairing: LeaguePairing; oneOfSeveral: boolean }) {
  const { gameId, seats, deadline } = pairing;
  const awaited = seats.some((seat) => seat.mine && seat.awaited);
  const opponents = pairings.against(pairing);
  async function acceptAndOpen() {
    await accept(pairing);
    navigate(`/game/${gameId}`);
  }
  return (
    <li>
      <span>
        <b>{opponents}</b>
        <small>
          {pairings.state(pairing)}
          {deadline && " · "}
          <TimeLeft deadline={{ time: deadline }} />
        </small>
      </span>
      {waitsForMe(pairing) ? (
        <ActionButton
          look={oneOfSeveral ? undefined : "primary"}
          label={pairings.acceptWhat(opponents)}
          action={acceptAndOpen}
        >
          {pairings.accept}
        </ActionButton>
      ) : (
        <a
          class={`button ${awaited ? "primary" : ""}`}
          href={`/game/${gameId}`}
          aria-label={pairings.openWhat(awaited, opponents)}
        >
          {pairings.open(awaited)}
        </a>
      )}
    </li>
  );
}
