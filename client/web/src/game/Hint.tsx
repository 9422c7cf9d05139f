import { useState } from "preact/hooks";

import { ask, COACH_MS, reviews } from "../api/client";
import type { GameView } from "../gen/arboretum/v1/game_pb";
import type { Candidate } from "../gen/arboretum/v1/review_service_pb";
import { Reasons } from "../replay/Advice";
import { Board } from "../replay/Board";
import { Leads } from "../replay/Leads";
import { marksOf } from "../replay/marks";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { cameFrom } from "../shell/router";
import { Sentence } from "../table/Card";
import { hints as words, leads, moveInWords } from "../words/review";
import { table } from "../words/table";
import { draftOf } from "./draft";
import type { SheetProps } from "./sheet";
import { allowsHints } from "./seats";

export function Hint(props: SheetProps) {
  const { game } = props;
  // A hint marks the game, so the sheet's address alone asks for none.
  const [asked, setAsked] = useState(cameFrom(`/game/${game.id}`));
  if (!allowsHints(game) || !game.legalActions.length) return <p>{words.notNow}</p>;
  if (asked) return <Candidates key={game.tag} {...props} />;
  return (
    <>
      <p>{words.offer}</p>
      <button class="button primary" onClick={() => setAsked(true)}>
        {words.ask}
      </button>
    </>
  );
}

function Candidates({ live, game, close }: SheetProps) {
  const request = { gameId: game.id, seat: game.viewerSeat };
  const given = useLoading((stop) => ask(reviews.getHint, request, { stop, timeoutMs: COACH_MS }));
  if (!given.data && !given.error) return <p role="status">{words.thinking}</p>;

  function take({ actions }: Candidate) {
    const draft = draftOf(actions);
    if (draft.discard) live.suggested.value = draft;
    else live.play(actions);
    close();
  }
  return (
    <Loaded from={given}>
      {({ hint }) => (
        <>
          <Leads title={leads.now} leads={hint?.leads ?? []} />
          <ol class="candidates">
            {hint?.candidates.map((candidate, at) => (
              <li key={at}>
                <Suggestion game={game} candidate={candidate} onTake={() => take(candidate)} />
              </li>
            ))}
          </ol>
          <small>{words.basis}</small>
        </>
      )}
    </Loaded>
  );
}

function Suggestion(props: { game: GameView; candidate: Candidate; onTake: () => void }) {
  const { game } = props;
  const { actions, winChance, reasons, rival } = props.candidate;
  const draft = draftOf(actions);
  return (
    <>
      <p class="move">
        <b>
          <Sentence text={moveInWords(actions, game)} />
        </b>
        <span class="chance">{words.chance(winChance)}</span>
      </p>
      {draft.card && (
        <Board
          label={table.ownArboretum}
          trees={game.seats[game.viewerSeat - 1]?.arboretum ?? []}
          marks={marksOf({ better: actions })}
        />
      )}
      {rival > 0 && <p class="small">{words.rival(rival)}</p>}
      <Reasons reasons={reasons} />
      <button class="button" onClick={(event) => event.detail > 1 || props.onTake()}>
        {words.take(!draft.discard)}
      </button>
    </>
  );
}
