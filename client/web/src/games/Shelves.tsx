import { useEffect } from "preact/hooks";

import { Shelf } from "../gen/arboretum/v1/game_service_pb";
import { Loaded } from "../shell/Loaded";
import { Screen } from "../shell/Screen";
import { general } from "../words/general";
import { lists as words } from "../words/lists";
import { GameList, useShelf } from "./GameList";

const LOBBY_MS = 10_000;

export function Lobby() {
  const shelf = useShelf(Shelf.LOBBY);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || shelf.reload(), LOBBY_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <Screen wide title={words.lobby}>
      <Loaded from={shelf}>
        {(found) =>
          found.games.length ? <GameList {...found} /> : <p class="state">{words.emptyLobby}</p>
        }
      </Loaded>
      <a class="button primary" href="/new?with=anyone">
        {words.openGame}
      </a>
      <a class="button" href="/players">
        {general.players}
      </a>
    </Screen>
  );
}
