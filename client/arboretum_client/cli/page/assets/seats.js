// A seat at one turn: its arboretum, its hand and its pile.

function drawSeat(seat, turn, known) {
  const now = game.turns[turn];
  const result = turn === game.turns.length - 1 ? game.sheet?.players[seat] : null;
  const paths = result?.species.filter((line) => line.mayScore && line.path) ?? [];
  const moved = [...now.played, ...cardsIn(known.drawn)];
  const lawn = html("div", { class: "lawn" });
  const trace = (shown) => lawn.replaceChildren(drawArboretum(seat, now.planted[seat], moved, shown));
  trace(paths);

  const look = `panel seat seat-${seat + 1} ${now.mover === seat + 1 && !result ? "mover" : ""}`;
  return html(
    "section",
    { class: look, "aria-label": game.seats[seat].name },
    seatHeading(seat, now, result),
    lawn,
    paths.length > 0 && pathChooser(paths, trace),
    cardRow("hand", "Hand", "Hand", known.hands[seat], moved),
    cardRow("pile", `Pile ${seat + 1}`, "Pile, with its top card last", now.piles[seat], moved),
  );
}

function seatHeading(seat, now, result) {
  const total = now.totals[seat];
  const unit = `${total === 1 ? "point" : "points"}${result ? "" : " so far"}`;
  return html(
    "div",
    { class: "heading" },
    swatch(seat),
    html("h3", {}, nameOf(seat)),
    result?.winner && html("span", { class: "badge winner" }, "winner"),
    now.left[seat] && html("span", { class: "badge" }, now.left[seat]),
    (!result || game.sheet.scored) &&
      html("span", { class: "total quiet" }, html("b", {}, total), ` ${unit}`),
  );
}

// Pressing a path shows it alone, and pressing it again shows them all.
function pathChooser(paths, trace) {
  const buttons = paths.map((path) => {
    const name = game.species[path.letter];
    const label = `${name}, ${counted(path.points, "point")}: ${path.path}`;
    const button = html(
      "button",
      { "aria-pressed": false, "aria-label": label, title: label },
      svg("svg", { viewBox: "-14 -10 31 20", "aria-hidden": true }, signpost(path.letter, 0, 0, 0)),
      name,
      html("b", {}, path.points),
    );
    button.addEventListener("click", () => {
      const alone = button.getAttribute("aria-pressed") === "false";
      for (const each of buttons) each.setAttribute("aria-pressed", alone && each === button);
      trace(alone ? [path] : paths);
    });
    return button;
  });
  return html("div", { class: "paths", role: "group", "aria-label": "Scored paths" }, buttons);
}

function cardRow(kind, title, description, cards, moved) {
  const items = cardsIn(cards).map((card) => html("li", {}, drawCard(card, moved.includes(card))));
  const empty = !cards && html("li", { class: "quiet" }, "empty");
  return html(
    "div",
    { class: `cards ${kind}` },
    html("span", { class: "quiet", "aria-hidden": true }, title),
    html("ul", { "aria-label": description }, items, empty),
  );
}

function drawCard(card, moved) {
  const unseen = card === UNSEEN;
  const label = svg("text", { class: "label", x: 21, y: 17, "text-anchor": "middle" }, card);
  return svg(
    "svg",
    { class: unseen ? "unseen" : moved ? "moved" : "", viewBox: "0 0 42 56", role: "img" },
    svg("title", {}, spoken(card)),
    svg("rect", { class: "face", x: 1.5, y: 1.5, width: 39, height: 53, rx: 6 }),
    unseen ? svg("text", { x: 21, y: 36 }, card) : [tree(card[0], 6, 21, 30), label],
  );
}
