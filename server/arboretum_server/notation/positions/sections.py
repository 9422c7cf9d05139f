"""The lines of a position, sorted by the player to whom they belong."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from arboretum.record.unicode import escaped
from arboretum.text.language import phrase
from arboretum_server.notation.positions.cells import looks_like_row, mentions_cards
from arboretum_server.notation.positions.labels import (
    ASIDE,
    HAND,
    PLAYER,
    TREES,
    bare_name,
    is_heading,
    player_name,
)
from arboretum_server.notation.positions.lines import Line, Warnings, is_blank, read_lines
from arboretum_server.notation.positions.side_by_side import one_below_another
from arboretum_server.notation.refusals import InvalidPosition
from arboretum_server.notation.text import fold_case, quoted, tidy

MOST_PLAYERS = 4
LONGEST_NAME = 60

_SEVERAL_FIELDS = re.compile(r"[\t;|]|,\S|  ")


@dataclass
class Section:
    name: str
    heading: Line
    lines: list[Line] = field(default_factory=list)

    @property
    def says_player(self) -> bool:
        return bool(PLAYER.fullmatch(self.heading.text))


def read_sections(text: str, warnings: Warnings) -> list[Section]:
    lines = read_lines(text)
    if "#" in tidy(text) and _has_markdown_headings(text, lines):
        lines = read_lines(text, markdown_headings=True)
    sections: list[Section] = []
    for line in one_below_another(_below_title(lines)):
        if aside := ASIDE.fullmatch(line.text):
            if is_blank(aside["rest"]):
                raise line.refuse(
                    phrase("only hands and arboretums are scored. Leave this part out.")
                )
        elif (name := _name_in(line, seat=len(sections) + 1)) is not None:
            sections.append(_new_section(name, line, sections))
        else:
            _section_for(line, sections).lines.append(line)
    if not sections:
        raise InvalidPosition(
            phrase(
                'Line 1: there is no player. Begin each with "player NAME", then "hand:" and its '
                "cards, then the rows of the arboretum."
            )
        )
    _check_bare_names(sections, warnings)
    return sections


def _has_markdown_headings(text: str, lines: Sequence[Line]) -> bool:
    """`# Ana` is a comment wherever the players are named in another way."""
    if any(PLAYER.fullmatch(line.text) for line in lines):
        return False
    return "## " in text or not any(bare_name(line.text) or _owner(line) for line in lines)


def _below_title(lines: Sequence[Line]) -> Sequence[Line]:
    start = _first_heading(lines)
    for line in lines[:start]:
        if mentions_cards(line.text):
            raise line.refuse(
                phrase(
                    'these cards belong to nobody. Put them below "player NAME", or # before a '
                    "title."
                )
            )
    return lines[start:]


def _first_heading(lines: Sequence[Line]) -> int:
    """The first line that says "player", or else the last name above the first cards."""
    last_name = None
    for at, line in enumerate(lines):
        if PLAYER.fullmatch(line.text):
            return at
        if _gives_cards(line):
            return at if last_name is None or _names_another(line, lines[last_name]) else last_name
        if is_heading(line.text):
            last_name = at
    return len(lines)


def _gives_cards(line: Line) -> bool:
    label = HAND.fullmatch(line.text) or TREES.fullmatch(line.text)
    return looks_like_row(label["rest"] if label else line.text)


def _names_another(line: Line, heading: Line) -> bool:
    owner = _owner(line)
    return owner is not None and fold_case(owner) != fold_case(bare_name(heading.text) or "")


def _owner(line: Line) -> str | None:
    """Ana, in `Ana's hand`."""
    label = HAND.fullmatch(line.text) or TREES.fullmatch(line.text)
    return label["owner"] if label else None


def _name_in(line: Line, seat: int) -> str | None:
    if player := PLAYER.fullmatch(line.text):
        return player_name(player["rest"], seat)
    return bare_name(line.text)


def _section_for(line: Line, sections: list[Section]) -> Section:
    if owner := _owner(line):
        if all(fold_case(owner) != fold_case(section.name) for section in sections):
            sections.append(_new_section(owner, line, sections))
        elif fold_case(owner) != fold_case(sections[-1].name):
            raise line.refuse(phrase("put this with the rest of {owner}'s cards.", owner=owner))
    if not sections:
        raise line.refuse(phrase('these cards belong to nobody. Put "player NAME" above them.'))
    return sections[-1]


def _new_section(text: str, line: Line, earlier: list[Section]) -> Section:
    name = " ".join(text.split())
    if len(earlier) == MOST_PLAYERS:
        raise line.refuse(
            phrase(
                "a position has at most {most} players, and {name} would be one more.",
                most=MOST_PLAYERS,
                name=quoted(name),
            )
        )
    _check_name(name, line)
    if any(fold_case(name) == fold_case(section.name) for section in earlier):
        raise line.refuse(
            phrase(
                "there are two players called {name}. Give each their own name.", name=quoted(name)
            )
        )
    if _SEVERAL_FIELDS.search(text):
        raise line.refuse(
            phrase(
                '{name} may be several names. Give each player a "hand:" below their name, and '
                "part the words of one name by single spaces.",
                name=quoted(name),
            )
        )
    if mentions_cards(name.partition(" ")[2]):
        raise line.refuse(
            phrase(
                "{name} may be a name and cards. Put the cards below the name.", name=quoted(name)
            )
        )
    return Section(name, line)


def _check_name(name: str, line: Line) -> None:
    if not name:
        raise line.refuse(phrase('this player has no name. Write, for example, "player Ana".'))
    if len(name) > LONGEST_NAME:
        raise line.refuse(phrase("a name has at most {most} characters.", most=LONGEST_NAME))
    if escaped(name) != name:
        raise line.refuse(phrase("the name {name} holds a control character.", name=quoted(name)))
    if re.search(r"\bhand ?:", name, re.IGNORECASE):
        raise line.refuse(phrase('put "hand:" on a line of its own, below the name.'))
    if mentions_cards(re.sub("^[^:,;|]*.?", "", name)):
        raise line.refuse(
            phrase('put the cards below the name: "hand:" and the hand, then the rows.')
        )


def _check_bare_names(sections: Sequence[Section], warnings: Warnings) -> None:
    """A line without the word "player" could as well be a remark, or a mistyped row."""
    others_say_player = any(section.says_player for section in sections)
    for at, section in enumerate(sections):
        if section.says_player:
            continue
        name = quoted(section.name)
        has_hand = any(HAND.fullmatch(line.text) for line in section.lines)
        follows_a_name = at > 0 and not sections[at - 1].lines
        if not section.lines or follows_a_name or (others_say_player and not has_hand):
            raise section.heading.refuse(
                phrase(
                    '{name} isn\'t a card. Put "player" before a name, or # before a remark.',
                    name=name,
                )
            )
        if others_say_player:
            warnings.add(section.heading, phrase("{name} is read as a player's name.", name=name))
