import { useState } from "preact/hooks";

import { ask, games } from "../api/client";
import { paced } from "../api/pages";
import { GameList } from "../games/GameList";
import { Shelf } from "../gen/arboretum/v1/game_service_pb";
import { useWide } from "../replay/useWide";
import { Select, Switch, TextField, useChoices } from "../shell/fields";
import { Loaded } from "../shell/Loaded";
import { usePages } from "../shell/paging";
import { navigate, route } from "../shell/router";
import { Screen } from "../shell/Screen";
import { general } from "../words/general";
import { history as words, insights, mistakes } from "../words/insights";
import { newGame } from "../words/newGame";
import { asRequest, type Filters, historyPath, readFilters } from "./filters";

const ENOUGH = 20;
const MOST_CALLS = 20;

export function History() {
  const filters = readFilters(route.value.search);
  const path = historyPath(filters);
  const filtered = path !== historyPath({});
  const [open, setOpen] = useState(false);
  return (
    <Screen wide title={words.title}>
      <div class="buttons even">
        <a class="button" href="/insights">
          {insights.title}
        </a>
        <a class="button" href="/mistakes">
          {mistakes.title}
        </a>
      </div>
      <details class="panel" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>{filtered ? words.filteredBy(filters) : words.filter}</summary>
        <FilterForm key={path} filters={filters} onDone={() => setOpen(false)} />
      </details>
      <Games key={path} filters={filters} filtered={filtered} />
      <a class="button" href="/replay">
        {general.openRecord}
      </a>
    </Screen>
  );
}

function Games({ filters, filtered }: { filters: Filters; filtered: boolean }) {
  const [ended, imported] = [
    useShelf(Shelf.ENDED, filters),
    useShelf(Shelf.IMPORTED, filters).data,
  ];
  const none = filtered ? words.noneMatch : words.empty;
  return (
    <>
      <Loaded from={ended}>
        {(found) => (
          <>
            {!found.games.length && <p class="state">{found.more ? words.noneSoFar : none}</p>}
            {(found.games.length > 0 || found.more) && <GameList {...found} />}
          </>
        )}
      </Loaded>
      {filtered && (
        <a class="button" href="/history" data-replace>
          {words.showAll}
        </a>
      )}
      {!!imported?.games.length && (
        <>
          <h2>{words.imported}</h2>
          <GameList {...imported} />
        </>
      )}
    </>
  );
}

/** A filtered page can be short or empty, so one of ours may take several of the server's. */
function useShelf(shelf: Shelf, filters: Filters) {
  const loading = usePages(async (pageToken, stop) => {
    const read = (token: string) =>
      ask(
        games.listGames,
        { shelf, pageToken: token, boards: true, ...asRequest(filters) },
        { stop },
      );
    const page = await read(pageToken);
    for (let calls = 1; calls < MOST_CALLS; calls++) {
      if (!page.nextPageToken || page.games.length >= ENOUGH) break;
      const next = await paced(() => read(page.nextPageToken), stop);
      page.games.push(...next.games);
      page.nextPageToken = next.nextPageToken;
    }
    return page;
  });
  const { data } = loading;
  const found = data && { games: data.pages.flatMap((page) => page.games), more: data.more };
  return { ...loading, data: found };
}

function FilterForm({ filters, onDone }: { filters: Filters; onDone: () => void }) {
  const { result = "", opponent = "", players = "", from = "", to = "" } = filters;
  const usual = { result, opponent, players, from, to, counted: !!filters.counted };
  const [chosen, bound] = useChoices(usual);
  const pair = useWide() ? "buttons even" : "form";
  function apply(event: Event) {
    event.preventDefault();
    const utc = chosen.from === from && chosen.to === to ? filters.utc : "";
    navigate(historyPath({ ...chosen, utc, counted: chosen.counted ? "1" : "" }), {
      replace: true,
    });
    onDone();
  }
  const counts = [2, 3, 4].map((n) => [String(n), newGame.playerCount(n)] as const);
  return (
    <form class="form" onSubmit={apply}>
      <div class={pair}>
        <Select label={words.result} choices={Object.entries(words.results)} {...bound("result")} />
        <Select
          label={newGame.players}
          choices={[["", words.anyNumber], ...counts]}
          {...bound("players")}
        />
      </div>
      <TextField label={words.opponent} help={words.opponentHelp} {...bound("opponent")} />
      <div class={pair}>
        <TextField type="date" label={words.from} max={chosen.to} {...bound("from")} />
        <TextField type="date" label={words.to} min={chosen.from} {...bound("to")} />
      </div>
      <Switch label={words.counted} help={insights.leftOut} {...bound("counted")} />
      <button class="button primary">{words.apply}</button>
    </form>
  );
}
