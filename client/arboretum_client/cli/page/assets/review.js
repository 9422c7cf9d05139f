// For each reviewed seat, the decisions that cost most.

function drawReview({ seat, mistakes }, goTo) {
  const items = mistakes.map(({ turn, verdict, fork }) => {
    const button = html("button", {}, turnName(turn));
    button.addEventListener("click", () => {
      goTo(turn);
      byId("news").scrollIntoView({ block: "nearest" });
    });
    const retry = html("p", { class: "quiet" }, "To try it: ", html("code", {}, fork));
    return html("li", {}, button, html("div", {}, verdict, retry));
  });
  return html(
    "section",
    { class: "panel review" },
    html("h2", {}, "Review of ", nameOf(seat)),
    items.length ? html("ol", {}, items) : html("p", {}, "No decision was clearly a mistake."),
  );
}

function verdictsOn(turn) {
  const mistakes = game.reviews.flatMap((review) => review.mistakes);
  return mistakes
    .filter((mistake) => mistake.turn === turn)
    .map(({ verdict }) => html("p", { class: "verdict" }, verdict));
}
