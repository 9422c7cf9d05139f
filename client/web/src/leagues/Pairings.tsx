import { ask } from "../api/client";
import { TimeLeft } from "../game/Prompt";
import { LeagueMembership } from "../gen/arboretum/v1/leagues_pb";
import { account } from "../login/session";
import { Select } from "../shell/fields";
import { Icon } from "../shell/Icon";
import { Loaded } from "../shell/Loaded";
import { More, usePages } from "../shell/paging";
import { navigate, route } from "../shell/router";
import { pairings as words } from "../words/pairings";
import { leaguePath, leagues, naming } from "./api";
import type { LeagueProps } from "./useLeague";

/** The pairings, narrowed by the address's `show`: "open", "mine" or a round's number. */
export function Pairings({ league, details }: LeagueProps) {
  const rounds = Array.from({ length: league.rounds }, (_, at) => at + 1);
  const plays = details.ownStanding && league.membership !== LeagueMembership.INVITED;
  const choices: [string, string][] = [
    ["", words.all],
    ["open", words.onlyOpen],
    ...(plays ? [["mine", words.onlyMine] as [string, string]] : []),
    ...rounds.map((round): [string, string] => [String(round), words.round(round)]),
  ];
  const asked = new URLSearchParams(route.value.search).get("show");
  const show = choices.find(([each]) => each === asked)?.[0] ?? "";
  const search = (shown: string) => shown && `?show=${shown}`;
  const filter = {
    round: Number(show) || 0,
    onlyOpen: show === "open",
    player: show === "mine" ? account.value?.id : "",
  };
  const loading = usePages(
    (pageToken, stop) =>
      ask(leagues.listLeaguePairings, { ...naming(league.id), ...filter, pageToken }, { stop }),
    [show, league.revision],
  );
  return (
    <>
      <Select
        label={words.show}
        value={show}
        choices={choices}
        onChange={(next) => navigate(leaguePath(league, `games${search(next)}`), { replace: true })}
      />
      <Loaded from={loading}>
        {({ first, pages, more }) =>
          first.pairings.length ? (
            <>
              <ul class="rows">
                {pages
                  .flatMap((page) => page.pairings)
                  .map((each) => (
                    <li key={each.number}>
                      <a
                        class="game-row"
                        href={leaguePath(
                          league,
                          `games/${each.round}-${each.number}${search(show)}`,
                        )}
                      >
                        <span class="about">
                          <b>{words.players(each)}</b>
                          <small>
                            {words.state(each)}
                            {each.deadline && " · "}
                            <TimeLeft deadline={{ time: each.deadline }} />
                          </small>
                        </span>
                        <b class="outcome">{words.outcome(each)}</b>
                        <Icon name="next" />
                      </a>
                    </li>
                  ))}
              </ul>
              <More more={more} />
            </>
          ) : (
            <p class="state">{words.none}</p>
          )
        }
      </Loaded>
    </>
  );
}
