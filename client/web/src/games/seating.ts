/** From the opponents that a player chooses to the seats that CreateGame gives them. */

import type { BotLevel } from "../gen/arboretum/v1/setup_pb";

/** A number is the level of one of the server's bots. A program is a player's bot. */
export type Who = "link" | "mail" | "name" | "program" | "anyone" | "here" | BotLevel;

export interface Opponent {
  who: Who;
  name: string;
}

/** The server seats the creator, then the invited, then those unknown, and then the bots. */
function group({ who }: Opponent): number {
  return typeof who === "number" ? 2 : who === "link" || who === "anyone" ? 1 : 0;
}

/** `starter` is 0 for the shuffle's pick, 1 for the creator, and from 2 on counts the opponents. */
export function seating(opponents: Opponent[], ownName: string, starter: number) {
  const seated = [...opponents].sort((a, b) => group(a) - group(b));
  const starting = opponents[starter - 2];
  return {
    players: opponents.length + 1,
    invite: seated
      .filter((each) => !group(each))
      .map((each) => (each.who === "here" ? ownName : each.name.trim())),
    link: opponents.some((each) => each.who === "link"),
    bots: seated.flatMap(({ who }) => (typeof who === "number" ? [who] : [])),
    starter: starting ? seated.indexOf(starting) + 2 : Number(starter === 1),
  };
}

/** A game's unknown players come either all by its link, or all from the lobby. */
export function choose(opponents: Opponent[], at: number, who: Who): Opponent[] {
  const unknown = group({ who, name: "" }) === 1;
  return opponents.map((each, n) =>
    n === at || (unknown && group(each) === 1) ? { ...each, who } : each,
  );
}
