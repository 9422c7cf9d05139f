"""The answers to "help" and "rules"."""

from arboretum.text import words
from arboretum.text.language import tr, tr_in, tr_plural
from arboretum.text.species import NAMES
from arboretum_server.notifications.mail.writing.blocks import (
    Block,
    Glossary,
    Headline,
    Link,
    Quote,
)
from arboretum_server.notifications.mail.writing.instructions import Reader


def starting() -> list[tuple[str, str]]:
    return [
        (
            tr_in("reply", "new easy bot"),
            tr("Starts a game against a bot. There are also medium and hard ones."),
        ),
        (
            tr_in("reply", "new robin@example.org"),
            tr("Invites a friend, by address or by their name here."),
        ),
        (tr_in("reply", "new robin 3 days"), tr("The same, with a clock for each turn.")),
        (
            tr_in("reply", "new robin 2 days, skip weekends"),
            tr("The same, but no clock runs on Saturday and Sunday."),
        ),
        (tr_in("reply", "rematch"), tr("Plays the same people again, once a game has ended.")),
    ]


def _moving() -> list[tuple[str, str]]:
    return [
        (
            tr_in("reply", "draw deck, draw pile 2"),
            tr("Draws your two cards. The answer shows them."),
        ),
        (
            tr_in("reply", "plant O5 left of M2, discard W1"),
            tr('Ends your turn. A place can also be a cell: "at 1,0".'),
        ),
    ]


def _in_a_game() -> list[tuple[str, str]]:
    return [
        (tr_in("reply", "table"), tr("Sends the game as it stands.")),
        (tr_in("reply", "say good luck!"), tr("Writes to the other players.")),
        (
            tr_in("reply", "note robin keeps oaks"),
            tr('Adds to notes that only you see. "note clear" empties them.'),
        ),
        (
            tr_in("reply", "undo"),
            tr('Asks to take your turn back, or agrees to a takeback. "play on" declines.'),
        ),
        (tr_in("reply", "give 2d"), tr("Gives an opponent more time.")),
        (tr_in("reply", "claim"), tr("Times out an opponent whose deadline has passed.")),
        (
            tr_in("reply", "call off"),
            tr('Offers, or agrees, to end it with no result. "play on" takes that back.'),
        ),
        (tr_in("reply", "resign"), tr("Leaves the game.")),
    ]


def _anywhere() -> list[tuple[str, str]]:
    return [
        (tr_in("reply", "games"), tr("Lists your games.")),
        (tr_in("reply", "rules"), tr("Explains how to play.")),
        (tr_in("reply", "name Robin"), tr("Changes your name.")),
        (
            tr_in("reply", "block robin"),
            tr('Stops a player\'s invitations and chat. "unblock robin" ends that.'),
        ),
        (
            tr_in("reply", "vacation 7"),
            tr('Pauses your clocks for that many days. "vacation off" ends it.'),
        ),
        (tr_in("reply", "vacation 7 from 14 August"), tr("Books a vacation ahead.")),
        (tr_in("reply", "time zone Lisbon"), tr("Sets the zone in which your letters give times.")),
        (tr_in("reply", "language cs"), tr("Changes your language.")),
        (tr_in("reply", "stop"), tr("Turns all these mails off.")),
    ]


def replies(reader: Reader) -> list[Block]:
    page = tr(
        "You can also play in a browser. Log in as {name}, and ask for a code by mail.",
        name=reader.name,
    )
    return [
        Headline(tr("Here is what you can reply.")),
        tr(
            "Answer the newest letter, and write above the quoted text. Don't forward a letter: "
            "whoever has it can move for you."
        ),
        Glossary(tr("On your turn"), _moving()),
        Glossary(tr("In a game"), _in_a_game()),
        Glossary(tr("To start a game"), starting()),
        Glossary(tr("At any time"), _anywhere()),
        tr(
            'Unless you answer the list of games, "new", "name", "vacation", "time zone", '
            '"language" and "unblock" first bring a letter that asks for your "yes". "resign" and '
            '"call off" always do.'
        ),
        page if reader.login_url else "",
        Link(tr("Log in"), reader.login_url),
    ]


def rules() -> list[Block]:
    letters = ", ".join(f"{words.species_lettered(letter)} ({letter})" for letter in NAMES)
    worth = {"O3 O6": 2, "O1 M2 O3 O8": 7, "O1 O2 O3 O8": 11}
    return [
        Headline(tr("How to play Arboretum")),
        tr(
            "You plant trees to form paths, and keep cards in hand to earn the right to score "
            "those paths. A card can be planted or kept, but not both."
        ),
        Quote(
            tr("The cards"),
            [
                tr("Each species has the values 1 to 8. O5 is the 5 of Oak."),
                tr("The species are {species}.", species=letters),
            ],
        ),
        Quote(
            tr("A turn"),
            [
                tr("1. Draw two cards, each from the deck or from the top of anyone's pile."),
                tr("2. Plant one card in your arboretum, next to a tree of yours."),
                tr("3. Discard one card onto your own pile."),
                tr("The turn that draws the deck's last card is the last."),
            ],
        ),
        Quote(
            tr("Paths"),
            [
                tr(
                    "A path runs through neighbouring trees, each higher than the last. Its two "
                    "ends are of one species, and the trees between can be anything."
                ),
                tr(
                    "It is worth a point a tree, doubled if it has four or more and all are of one "
                    "species. Starting with a 1 adds 1, and ending with an 8 adds 2."
                ),
                *(
                    tr_plural("{path} is worth {n}.", "{path} is worth {n}.", points, path=path)
                    for path, points in worth.items()
                ),
            ],
        ),
        Quote(
            tr("Scoring"),
            [
                tr(
                    "At the end, add up each species in your hand. Only the highest sum scores its "
                    "best path of that species, and all who tie for it do."
                ),
                tr(
                    "Your 8 adds nothing if an opponent holds that species' 1, unless the game was "
                    "set up otherwise."
                ),
                tr("The most points win. A tie goes to whoever planted more species."),
            ],
        ),
    ]
