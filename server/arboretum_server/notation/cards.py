"""A card as text: `O5`, `oak 5` or `5 oak`. Everything here expects lower case."""

import re

from arboretum.text.language import phrase
from arboretum.text.species import NAMES
from arboretum_server.notation.text import quoted
from arboretum_server.rules.cards import VALUES, Card, Species


def _spellings(species: Species) -> set[str]:
    words = NAMES[species].lower().split()
    return {species.lower(), "".join(words), *words}


SPECIES_WORDS = {word: species for species in Species for word in _spellings(species)}

SPECIES = "(?:{})".format(
    "|".join(
        [name.lower().replace(" ", " ?") for name in NAMES.values()]
        + sorted(SPECIES_WORDS, key=lambda word: (-len(word), word))
    )
)
CARD = rf"(?:{SPECIES} ?[0-9]{{1,3}}|[0-9]{{1,3}} ?{SPECIES})"
"""Matches what has the shape of a card, even with an impossible value."""


def read_species(text: str) -> Species | None:
    return SPECIES_WORDS.get(text.replace(" ", ""))


def read_card(text: str) -> Card:
    """Raises a ValueError with a phrase that tells a player what is wrong."""
    species = read_species(re.sub("[0-9]", "", text))
    if species is None or not re.fullmatch(CARD, text):
        raise ValueError(
            phrase(
                "{text} isn't a card. Write a species and a value, such as O5 or oak 5. The "
                "species are {species}.",
                text=quoted(text),
                species=" ".join(Species),
            )
        )
    card = Card(species, int(re.sub("[^0-9]", "", text)))
    if card.value not in VALUES:
        raise ValueError(phrase("There is no {card}: values go from 1 to 8.", card=card))
    return card
