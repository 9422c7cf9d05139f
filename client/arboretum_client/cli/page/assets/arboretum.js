// One seat's trees, with a lettered signpost on each step of its scored paths.

const CELL = 74;
const TILE = 54;
const LANE = 18;

function drawArboretum(seat, planted, moved, paths) {
  const all = game.seats[seat].trees;
  const standing = all.slice(0, planted);
  // The plot is that of the last turn, so that no tree shifts as others are planted.
  const [left, columns] = extent(all.map(([, x]) => x));
  const [top, rows] = extent(all.map(([, , y]) => y));
  const centres = new Map(
    all.map(([card, x, y]) => [card, [(x - left + 0.5) * CELL, (y - top + 0.5) * CELL]]),
  );
  const traced = paths.flatMap((path) => cardsIn(path.path));

  const tiles = standing.map(([card]) => {
    const [x, y] = centres.get(card).map((centre) => centre - TILE / 2);
    const faded = traced.length && !traced.includes(card);
    const look = `tile ${moved.includes(card) ? "moved" : ""} ${faded ? "faded" : ""}`;
    return svg(
      "g",
      { class: look, transform: `translate(${x} ${y})` },
      svg("rect", { class: "face", width: TILE, height: TILE, rx: 8 }),
      tree(card[0], 14, 16, 36),
      svg("text", { class: "label", x: 4, y: 15 }, card),
    );
  });
  const described = standing.map(([card, x, y]) => `${spoken(card)} at ${x},${y}`).join("; ");
  const picture = svg(
    "svg",
    {
      viewBox: `0 0 ${columns * CELL} ${rows * CELL}`,
      role: "img",
      "aria-label": `Arboretum: ${described || "no trees"}`,
    },
    tiles,
    drawSteps(paths, centres),
  );
  picture.style.setProperty("--columns", columns);
  return picture;
}

function extent(coordinates) {
  const least = Math.min(0, ...coordinates);
  return [least, Math.max(0, ...coordinates) - least + 1];
}

function drawSteps(paths, centres) {
  const steps = paths.flatMap(({ letter, path }) =>
    cardsIn(path).flatMap((to, at, cards) => (at ? [{ letter, from: cards[at - 1], to }] : [])),
  );
  return steps.map((step) => {
    // Paths that take the same step stand side by side.
    const shared = steps.filter(({ from, to }) => from === step.from && to === step.to);
    const lane = Math.min(LANE, TILE / shared.length);
    const aside = (shared.indexOf(step) - (shared.length - 1) / 2) * lane;
    const [fromX, fromY] = centres.get(step.from);
    const [toX, toY] = centres.get(step.to);
    const x = (fromX + toX) / 2 + (fromX === toX ? aside : 0);
    const y = (fromY + toY) / 2 + (fromY === toY ? aside : 0);
    return signpost(step.letter, x, y, (Math.atan2(toY - fromY, toX - fromX) * 180) / Math.PI);
  });
}

function signpost(letter, x, y, angle) {
  return svg(
    "g",
    { class: `signpost ${letter}`, transform: `translate(${x} ${y})` },
    svg("path", { d: "M-11-8H5L13 0 5 8H-11z", transform: `rotate(${angle})` }),
    svg("text", { y: 4.3 }, letter),
  );
}
