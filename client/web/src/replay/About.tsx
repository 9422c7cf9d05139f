import type { ComponentChildren } from "preact";

import { Verdict } from "../gen/arboretum/v1/records_pb";
import type { Replay } from "../gen/arboretum/v1/replays_pb";
import { download } from "../shell/download";
import { letterOf } from "../table/cards";
import { TreeArt } from "../table/TreeArt";
import { replay as words } from "../words/replay";
import { speciesName } from "../words/table";

export function About({ replay, children }: { replay: Replay; children?: ComponentChildren }) {
  const { game, recordText, verification } = replay;
  return (
    <>
      <p class="game-facts">{words.facts(replay)}</p>
      {recordText && (
        <button class="button" onClick={() => download(words.fileName(game?.id), recordText)}>
          {words.download}
        </button>
      )}
      {verification && (
        <p class={verification.verdict === Verdict.FAILED ? "error" : "note"}>
          {words.verification(verification)}
        </p>
      )}
      {children}
      <h2>{words.species}</h2>
      <ul class="species-key">
        {game?.species.map((species) => (
          <li key={species}>
            <TreeArt letter={letterOf(species)} />
            <b>{letterOf(species)}</b> {speciesName(species)}
          </li>
        ))}
      </ul>
      {words.help.map((sentence) => (
        <p key={sentence} class="small">
          {sentence}
        </p>
      ))}
    </>
  );
}
