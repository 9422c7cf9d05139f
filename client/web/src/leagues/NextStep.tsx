/** The top of a league's page: whatever there is for this viewer to do now. */

import { ask, games } from "../api/client";
import { isClosed } from "../api/server";
import { joinKeptSeats } from "../game/joining";
import { TimeLeft } from "../game/Prompt";
import {
  LeagueMembership,
  type LeaguePairing,
  LeaguePairingState,
  LeagueStatus,
} from "../gen/arboretum/v1/leagues_pb";
import { HowToGetIn } from "../login/Admission";
import { LogInOrRegister } from "../login/LogInFirst";
import { entering, NameForm } from "../login/NameForm";
import { account } from "../login/session";
import { ActionButton, Form } from "../shell/actions";
import { navigate } from "../shell/router";
import { league as words } from "../words/leagues";
import { organising } from "../words/organising";
import { pairings } from "../words/pairings";
import { leaguePath, leagues, naming } from "./api";
import type { LeagueProps } from "./useLeague";

export function NextStep(props: LeagueProps) {
  const { league, details } = props;
  const forming = league.status === LeagueStatus.FORMING;
  const over = !forming && league.status !== LeagueStatus.RUNNING;
  const joins = [LeagueMembership.UNSPECIFIED, LeagueMembership.INVITED].includes(
    league.membership,
  );
  const part = words.part(league);
  return (
    <div class="league-step">
      {part && <p class="note">{part}</p>}
      {forming && league.organising && <Gathering {...props} />}
      {forming && joins && <Join {...props} />}
      {details.ownPairings.length > 0 && (
        <section>
          <h2>{pairings.yours}</h2>
          <ul class="rows seats">
            {details.ownPairings.map((pairing) => (
              <OwnPairing key={pairing.number} pairing={pairing} />
            ))}
          </ul>
        </section>
      )}
      {league.nextLeagueId ? (
        <a class="button primary" href={`/league/${league.nextLeagueId}`}>
          {words.toNextSeason}
        </a>
      ) : (
        over && league.organising && <NextSeason {...props} />
      )}
    </div>
  );
}

function Join({ league, changed }: LeagueProps) {
  const invited = league.membership === LeagueMembership.INVITED;
  async function join(requestId: string) {
    await ask(leagues.joinLeague, { ...naming(league.id), requestId });
    changed();
  }
  async function decline(requestId: string) {
    await ask(leagues.leaveLeague, { leagueId: league.id, requestId });
    navigate("/leagues", { replace: true });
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
  const enough = league.players >= (league.settings?.tableSize ?? 2);
  return (
    <section class="panel">
      <p>{organising.findPlayers}</p>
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

function NextSeason({ league }: LeagueProps) {
  async function create(start: boolean) {
    const next = await ask(leagues.createNextSeason, { leagueId: league.id, start });
    if (next.league) navigate(`/league/${next.league.id}`);
  }
  return (
    <section class="panel">
      <p>{organising.nextSeasonMeans}</p>
      <ActionButton look="primary" action={() => create(true)}>
        {organising.startNextSeason}
      </ActionButton>
      <ActionButton action={() => create(false)}>{organising.openNextSeason}</ActionButton>
    </section>
  );
}

function OwnPairing({ pairing }: { pairing: LeaguePairing }) {
  const { gameId, seats, state, deadline } = pairing;
  const awaited = seats.some((seat) => seat.mine && seat.awaited);
  const opponents = pairings.against(pairing);
  async function accept() {
    const { game } = await ask(games.getGame, { gameId });
    if (game) await joinKeptSeats(game);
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
      {awaited && state === LeaguePairingState.INVITED ? (
        <ActionButton look="primary" label={pairings.acceptWhat(opponents)} action={accept}>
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
