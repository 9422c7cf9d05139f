// The final score sheet: a row for each species, and a column for each seat.

function drawSheet({ scored, players }) {
  const row = (heading, value, attributes) =>
    tableRow(heading, players.map((player, seat) => html("td", {}, value(player, seat))), attributes);
  const species = players[0].species.map(({ letter }, index) =>
    tableRow(speciesLabel(letter), players.map((player) => speciesCell(player.species[index]))),
  );
  const left = game.turns.at(-1).left;
  const place = ({ rank }, seat) =>
    ["1st", "2nd", "3rd", "4th"][rank - 1] + (left[seat] && ` (${left[seat]})`);
  const totals = [
    scored && row("Total", (player) => player.total, { class: "sum" }),
    scored && row("Species planted", (player) => player.planted),
    row("Place", place),
  ];
  const note = scored
    ? "The highest sum in hand wins the right to score a species' best path."
    : "A forfeited game has places, but no scores.";
  return [
    html("h2", { id: "sheet-title" }, "Final score sheet"),
    html("p", { class: "quiet" }, note),
    html(
      "table",
      { "aria-labelledby": "sheet-title" },
      seatsHeading(scored ? "Species" : "Player"),
      html("tbody", {}, species),
      html("tfoot", {}, totals),
    ),
  ];
}

function speciesCell(line) {
  const quiet = (text) => html("p", { class: "quiet" }, text);
  const hand = `${line.hand} in hand${line.cancelled ? " (8 cancelled)" : ""}`;
  if (!line.mayScore) {
    return html("td", {}, quiet(hand), line.path && quiet(`can't score ${line.points}`));
  }
  return html(
    "td",
    { class: "scores" },
    html("p", {}, html("b", { class: "points" }, line.points), " ", line.path || "no path"),
    quiet(line.sum),
    quiet(hand),
  );
}
