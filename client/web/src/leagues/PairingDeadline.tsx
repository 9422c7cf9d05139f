import { ask } from "../api/client";
import { TimeLeft } from "../game/Prompt";
import { useLoading } from "../shell/loading";
import { pairings as words } from "../words/pairings";
import { leagues } from "./api";

/** For a game that waits for its players. Only the league knows how long it will wait. */
export function PairingDeadline({ leagueId, gameId }: { leagueId: string; gameId: string }) {
  const { data } = useLoading((stop) =>
    ask(leagues.getLeague, { leagueId, pageSize: 1 }, { stop }),
  );
  const time = data?.ownPairings.find((each) => each.gameId === gameId)?.deadline;
  if (!time) return null;
  return (
    <p class="note">
      <span>
        {words.toAccept} <TimeLeft deadline={{ time }} />
      </span>
    </p>
  );
}
