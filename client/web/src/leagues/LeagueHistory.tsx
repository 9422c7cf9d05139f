import { timestampDate } from "@bufbuild/protobuf/wkt";

import { ask } from "../api/client";
import { Loaded } from "../shell/Loaded";
import { More, usePages } from "../shell/paging";
import { league as words } from "../words/leagues";
import { moment } from "../words/time";
import { leagues, naming } from "./api";
import type { LeagueProps } from "./useLeague";

/** Whatever has happened apart from the games, newest first. */
export function LeagueHistory({ league }: LeagueProps) {
  const loading = usePages(
    (pageToken, stop) =>
      ask(leagues.listLeagueHistory, { ...naming(league.id), pageToken }, { stop }),
    [league.revision],
  );
  return (
    <Loaded from={loading}>
      {({ pages, more }) => (
        <>
          <ol class="rows seats">
            {pages
              .flatMap((page) => page.records)
              .map(({ text, time, byOrganiser }, at) => (
                <li key={at}>
                  <span>
                    {text}
                    <small>
                      {words.when(time ? moment(timestampDate(time)) : "", byOrganiser)}
                    </small>
                  </span>
                </li>
              ))}
          </ol>
          <More more={more} />
        </>
      )}
    </Loaded>
  );
}
