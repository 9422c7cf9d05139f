"""The species. The server's rules may import nothing, so a test holds their own list to this."""

NAMES = {
    "B": "Blue Spruce",
    "C": "Cassia",
    "D": "Dogwood",
    "H": "Cherry Blossom",
    "J": "Jacaranda",
    "M": "Maple",
    "O": "Oak",
    "R": "Royal Poinciana",
    "T": "Tulip Poplar",
    "W": "Willow",
}
"""By letter, in the English that notation reads. `words.species` is in the reader's language."""

IN_PLAY = {2: "CDJMOW", 3: "BCDJMORW", 4: "".join(NAMES)}
"""The letters of the species that a game uses, by its number of players."""

CARD = f"[{''.join(NAMES)}][1-8]"
"""A regular expression for a card as it is written, such as O5."""
