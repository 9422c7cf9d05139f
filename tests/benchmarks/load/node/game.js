// Arboretum for two, as a boardgame.io game. A card is a string such as "O5".
const { INVALID_MOVE } = require("boardgame.io/core");

const [PLANT, DISCARD] = [2, 3]; // the steps before them are the two draws
const value = (card) => Number(card[1]);
const touches = (a, b) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y) === 1;

function draw({ G, playerID }, pile) {
  const card = pile === null ? G.deck[0] : G.piles[pile]?.at(-1);
  if (G.step >= PLANT || !card) return INVALID_MOVE;
  G.hands[playerID].push(pile === null ? G.deck.shift() : G.piles[pile].pop());
  G.step++;
}

function plant({ G, playerID }, card, x, y) {
  const [hand, trees] = [G.hands[playerID], G.arboretums[playerID]];
  const taken = trees.some((tree) => tree.x === x && tree.y === y);
  const placed = !trees.length || trees.some((tree) => touches(tree, { x, y }));
  if (G.step !== PLANT || !hand.includes(card) || taken || !placed) return INVALID_MOVE;
  hand.splice(hand.indexOf(card), 1);
  trees.push({ card, x, y });
  G.step++;
}

function discard({ G, playerID, events }, card) {
  const hand = G.hands[playerID];
  if (G.step !== DISCARD || !hand.includes(card)) return INVALID_MOVE;
  hand.splice(hand.indexOf(card), 1);
  G.piles[playerID].push(card);
  G.step = 0;
  events.endTurn();
}

// The points of the best path that begins with these trees.
function bestFrom(path, trees) {
  const [first, last] = [path[0], path.at(-1)];
  let points = 0;
  if (path.length > 1 && last.card[0] === first.card[0]) {
    const pure = path.length >= 4 && path.every((tree) => tree.card[0] === first.card[0]);
    points = path.length * (pure ? 2 : 1) + (value(first.card) === 1) + 2 * (value(last.card) === 8);
  }
  const next = trees.filter((tree) => touches(tree, last) && value(tree.card) > value(last.card));
  return Math.max(points, ...next.map((tree) => bestFrom([...path, tree], trees)));
}

function total({ hands, arboretums }, seat) {
  const handSum = (at, species) =>
    hands[at]
      .filter((card) => card[0] === species)
      .filter((card) => value(card) !== 8 || !hands[1 - at].includes(`${species}1`))
      .reduce((sum, card) => sum + value(card), 0);
  const best = {};
  for (const tree of arboretums[seat]) {
    const [species] = tree.card;
    if (handSum(seat, species) < handSum(1 - seat, species)) continue;
    best[species] = Math.max(best[species] ?? 0, bestFrom([tree], arboretums[seat]));
  }
  return Object.values(best).reduce((sum, points) => sum + points, 0);
}

exports.arboretum = {
  name: "arboretum",
  disableUndo: true, // or it would store a copy of the state for each move of the turn
  setup: (_, { deck, hands }) => ({ deck, hands, piles: [[], []], arboretums: [[], []], step: 0 }),
  moves: { draw, plant, discard },
  endIf: ({ G }) => (G.deck.length || G.step ? undefined : { totals: [total(G, 0), total(G, 1)] }),
  playerView: ({ G, ctx, playerID }) => ({
    ...G,
    deck: G.deck.length,
    hands: G.hands.map((hand, seat) => (ctx.gameover || `${seat}` === playerID ? hand : null)),
  }),
};
