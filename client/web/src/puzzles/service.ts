import { createClient } from "@connectrpc/connect";

import { transport } from "../api/client";
import { PuzzleService, PuzzleTheme } from "../gen/arboretum/v1/puzzle_service_pb";
import { route } from "../shell/router";

export const service = createClient(PuzzleService, transport);

/** By their names in an address. */
export const THEMES = {
  keep: PuzzleTheme.KEEP_THE_RIGHT,
  deny: PuzzleTheme.DENY,
  "one-against-eight": PuzzleTheme.ONE_AGAINST_EIGHT,
  "tie-break": PuzzleTheme.TIE_BREAK,
};

/** The theme that the address keeps to, from one puzzle to the next. */
export function chosenTheme(): [name: string, theme: PuzzleTheme] | undefined {
  const chosen = new URLSearchParams(route.value.search).get("theme");
  return Object.entries(THEMES).find(([name]) => name === chosen);
}

export function puzzlePath(rest: string | number, theme = chosenTheme()?.[0]): string {
  return `/puzzle/${rest}${theme ? `?theme=${theme}` : ""}`;
}
