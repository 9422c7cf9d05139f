import type { ComponentChildren } from "preact";

import { Verdict } from "../gen/arboretum/v1/records_pb";
import type { Replay } from "../gen/arboretum/v1/replays_pb";
import { download } from "../shell/download";
import { SpeciesKey } from "../table/SpeciesKey";
import { replay as words } from "../words/replay";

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
      <SpeciesKey species={game?.species ?? []} />
      {words.help.map((sentence) => (
        <p key={sentence} class="small">
          {sentence}
        </p>
      ))}
    </>
  );
}
