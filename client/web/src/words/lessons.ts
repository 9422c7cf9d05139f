/** A card that is written as in O5 is drawn as one. */

import { t, worded } from "./language";

export const lessons = worded(() => ({
  draw: t(
    "You score by planting paths of trees. Each turn you draw two cards, plant one and discard one. Tap the deck.",
  ),
  piles: t(
    "You may also take the top card of any discard pile, even your own. Everyone sees what you take.",
  ),
  knownCards: t(
    "A card taken from a pile is known to all. Cards shows what your opponents are known to hold.",
  ),
  others: t(
    "Keep an eye on the other arboretums: a card that you hold or bury is one that they can't plant.",
  ),
  lastCard: t(
    "The deck is running out. Whoever draws its last card finishes that turn, and then the game is scored.",
  ),
  plant: t("Tap a card in your hand, and then a place for it. A middle value is a good start."),
  paths: t(
    "A path rises in value from tree to tree, and starts and ends with the same species: O2 M4 O7 is an Oak path.",
  ),
  gains: t(
    "Each tree in a path is a point. When you pick a card, +2 on a place shows what it would add there.",
  ),
  bonuses: t(
    "A path gets 1 more for starting with a 1, and 2 for ending with an 8. Four or more trees of one species count double.",
  ),
  discard: t("Now tap a card to discard. It goes on your pile, where anyone may take it."),
  rightToScore: t(
    "At the end, only the highest sum in hand may score a species. So keep cards of what you plant. Your sums are under your hand.",
  ),
  oneCancelsEight: t(
    "An 8 in your hand counts as 0 if an opponent ends with the 1 of that species in theirs.",
  ),
  confirm: t(
    "You can still change the tree, its place or the discard. Nothing is played until you confirm.",
  ),
}));

export const lessonWords = worded(() => ({
  hide: t("Hide this tip"),
  stop: t("No more tips"),
  example: t("An Oak path of four trees"),
}));

export const rules = (): {
  title: string;
  paragraphs: string[];
  picture?: "species" | "path";
}[] => [
  {
    title: t("The idea"),
    picture: "species",
    paragraphs: [
      t(
        "You plant trees to make paths. But a path counts only if, at the end, your hand holds the most of its species. So every card is needed twice: in the ground, and in your hand.",
      ),
      t(
        "Each species has the cards 1 to 8. There are six species with two players, eight with three, and ten with four.",
      ),
    ],
  },
  {
    title: t("A turn"),
    paragraphs: [
      t(
        "Draw two cards, one after the other, each from the deck or from the top of any discard pile.",
      ),
      t("Plant one card beside one of your trees. Trees never move."),
      t("Discard one card onto your own pile. You are back at seven."),
      t("Whoever draws the deck's last card finishes that turn, and then the game is scored."),
    ],
  },
  {
    title: t("Paths"),
    picture: "path",
    paragraphs: [
      t(
        "A path runs from tree to neighbouring tree, with values that rise. Its first and last trees are of one species. Those between may be anything.",
      ),
      t(
        "Each tree is a point. Starting with a 1 adds 1, and ending with an 8 adds 2. So O1 M3 O5 O8 is worth 7. If a path has four or more trees, all of its species, each counts twice.",
      ),
      t("You score at most one path of each species: the one worth most."),
    ],
  },
  {
    title: t("The right to score"),
    paragraphs: [
      t(
        "For each species, everyone adds up its values in their hand. Only the highest sum may score it. In a tie, all those tied may.",
      ),
      t("An 8 counts as 0 if an opponent holds the 1 of the same species."),
      t("The most points win. In a tie, whoever has planted more different species wins."),
    ],
  },
  {
    title: t("By keyboard"),
    paragraphs: [
      t(
        "The arrow keys and Tab move between cards and places, and Enter chooses. D draws from the deck, twice if you press it twice, and 1 to 4 from that seat's pile. U or Escape takes a choice back.",
      ),
    ],
  },
];
