import { ask, games } from "../api/client";
import { Ending } from "../gen/arboretum/v1/scores_pb";
import { LeaveCause } from "../gen/arboretum/v1/setup_pb";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { backTo } from "../shell/router";
import { Screen } from "../shell/Screen";
import { Arboretum, InCell } from "../table/Arboretum";
import { CardFace } from "../table/Card";
import { cardName, cardNamed, cellNamed, inOrder } from "../table/cards";
import { Ranking, ScoreSheet } from "../table/ScoreSheet";
import { ScoreTable } from "../table/ScoreTable";
import { SeatMark } from "../table/SeatMark";
import { general } from "../words/general";
import { scorer as words } from "../words/scorer";
import { scores } from "../words/scores";
import { cardInFull, table } from "../words/table";
import { unlessDoubleTap } from "./doubleTap";
import { asText, cutOff, type Entered, HAND_SIZE, lacksHand, treesOf } from "./position";
import { changePlayer, nameOf, nobody, position } from "./saved";

/** The score, or what has to be put right first. */
export function Outcome() {
  const { players } = position.value;
  if (!players.some(isUnfinished)) return <Score />;
  return (
    <Screen title={words.unfinished}>
      {players.map(
        (player, at) => isUnfinished(player) && <Unfinished key={at} at={at} player={player} />,
      )}
    </Screen>
  );
}

function isUnfinished(player: Entered): boolean {
  return lacksHand(player) || cutOff(player).length > 0;
}

function Unfinished({ at, player }: { at: number; player: Entered }) {
  const [name, apart] = [nameOf(at), cutOff(player)];
  const cards = apart.map((cell) => player.trees[cell] ?? "");
  return (
    <section class="panel unfinished" aria-label={words.cardsOf(name)}>
      <h2>
        <SeatMark seat={at + 1} /> {name}
      </h2>
      {apart.length > 0 && (
        <>
          <p>{words.gap(cards)}</p>
          <Arboretum
            label={table.arboretumOf(name)}
            trees={treesOf(player).filter((tree) => !cards.includes(cardName(tree.card)))}
            room={apart.map(cellNamed)}
          >
            {apart.map((cell, n) => {
              const card = cardNamed(cards[n] ?? "");
              return (
                <InCell key={cell} cell={cellNamed(cell)}>
                  <span class="cut-off" role="img" aria-label={words.cutOff(cardInFull(card))}>
                    <CardFace card={card} />
                  </span>
                </InCell>
              );
            })}
          </Arboretum>
        </>
      )}
      {lacksHand(player) && <p>{words.noHand}</p>}
      <div class="buttons even">
        <a class="button primary" href={`/score/${at + 1}`} data-replace>
          {apart.length ? words.closeGap : words.cards}
        </a>
        {lacksHand(player) && (
          <button
            class="button"
            onClick={unlessDoubleTap(() => changePlayer(at, { ...player, emptyHand: true }))}
          >
            {words.emptyHand}
          </button>
        )}
      </div>
    </section>
  );
}

function Score() {
  const { players, oneCancelsEight } = position.value;
  const request = { text: asText(players), options: { oneCancelsEight } };
  const loading = useLoading((stop) => ask(games.scorePosition, request, { stop }));
  const scored = (loading.data?.players ?? []).map((score, at) => {
    const player = players[at] ?? nobody;
    return {
      score,
      name: nameOf(at),
      you: false,
      left: LeaveCause.UNSPECIFIED,
      hand: inOrder(player.hand.map(cardNamed)),
      trees: treesOf(player),
    };
  });
  const short = scored.filter(({ hand }) => hand.length < HAND_SIZE);
  return (
    <Screen wide title={loading.data ? scores.headline(scored) : general.scorer}>
      <div class="result-top">
        <Loaded from={loading}>
          {({ tieBreak }) => (
            <>
              <p class="lead">{scores.how(scored, { ending: Ending.SCORED, tieBreak })}</p>
              <ScoreTable players={scored} />
            </>
          )}
        </Loaded>
        <div class="beside">
          {short.length > 0 && <p class="warning">{words.shortHands(short)}</p>}
          <div class="buttons">
            <button class="button" onClick={() => backTo("/score")}>
              {words.change}
            </button>
          </div>
        </div>
      </div>
      {loading.data && (
        <>
          <Ranking players={scored} />
          <h2>{scores.bySpecies}</h2>
          <ScoreSheet players={scored} />
        </>
      )}
    </Screen>
  );
}
