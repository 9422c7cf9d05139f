import "./shell/theme.css";
import "./shell/shell.css";
import "./table/table.css";
import "./table/scores.css";
import "./game/game.css";
import "./games/games.css";
import "./leagues/leagues.css";
import "./login/login.css";
import "./players/players.css";
import "./puzzles/puzzles.css";
import "./replay/replay.css";
import "./scorer/scorer.css";

import { effect } from "@preact/signals";
import { render } from "preact";

import { App } from "./App";
import { followLanguage } from "./shell/LanguageSwitch";
import { ENGLISH, language } from "./words/language";

void followLanguage().then(() => {
  render(<App />, document.getElementById("app") ?? document.body);
  effect(() => {
    const name = language.value === ENGLISH ? "app" : `app.${language.value}`;
    document.querySelector("link[rel=manifest]")?.setAttribute("href", `/${name}.webmanifest`);
  });
});

// Plain HTTP off this computer has none. The page then does without push, and opens only online.
if ("serviceWorker" in navigator)
  navigator.serviceWorker.register("/worker.js").catch(() => undefined);
