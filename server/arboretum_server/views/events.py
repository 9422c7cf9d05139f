"""Events."""

from collections.abc import Iterable

from arboretum.text.language import tr
from arboretum.v1.events_pb2 import DeadlineCause, Event
from arboretum.v1.setup_pb2 import Player
from arboretum_server.notation.names import seat_names
from arboretum_server.rules import events
from arboretum_server.rules.cards import Cards
from arboretum_server.views import players, scores
from arboretum_server.views.cards import CARDS, cell, in_sight
from arboretum_server.views.encoded import field, piece
from arboretum_server.views.times import timestamp
from arboretum_server.views.updates import Update, VisibleEntry


def news(update: Update) -> list[Event]:
    return [event(entry, update) for entry in update.news]


def encode(number: int, entries: Iterable[VisibleEntry], update: Update) -> bytes:
    """As that repeated field of a parent."""
    return b"".join([field(number, _encoded(entry, update)) for entry in entries])


def event(entry: VisibleEntry, update: Update) -> Event:
    return _stamped(_happening(entry.visible.event, update), entry.revision, entry.tag, entry.time)


def _encoded(entry: VisibleEntry, update: Update) -> bytes:
    if isinstance(entry.visible.event, events.Move):
        return _stamp(entry.revision, entry.tag, entry.time) + _move(entry.visible.event)
    return event(entry, update).SerializeToString()


@piece
def _move(seen: events.Move) -> Event:
    """A move names nobody, so its bytes suit every game and viewer."""
    return move(seen)


@piece
def _stamp(revision: int, tag: str, time: int) -> Event:
    return _stamped(Event(), revision, tag, time)


def _stamped(message: Event, revision: int, tag: str, time: int) -> Event:
    message.revision, message.tag = revision, tag
    message.time.seconds, message.time.nanos = time // 1000, time % 1000 * 10**6
    return message


def move(seen: events.Move) -> Event:
    match seen:
        case events.Drew(seat, card, pile):
            return Event(drew=Event.Drew(seat=seat, pile=pile or 0, card=CARDS.get(card)))
        case events.Planted(seat, card, at):
            return Event(planted=Event.Planted(seat=seat, card=CARDS[card], cell=cell(at)))
        case events.Discarded(seat, card):
            return Event(discarded=Event.Discarded(seat=seat, card=CARDS[card]))


def _happening(seen: events.Event, update: Update) -> Event:
    names = update.names
    match seen:
        case events.Drew() | events.Planted() | events.Discarded():
            return move(seen)
        case events.Created(setup):
            return Event(created=Event.Created(setup=players.setup(setup, names)))
        case events.Joined(seat, who, value):
            player = players.person(who, names)
            return Event(joined=Event.Joined(seat=seat, player=player, random_value=value))
        case events.SeatFreed(seat, who, reason):
            player = players.person(who, names) if who else Player(name=tr("A guest"))
            freed = Event.SeatFreed(seat=seat, player=player, reason=scores.DECLINE_REASONS[reason])
            return Event(seat_freed=freed)
        case events.Dealt(hands, piles, deck, starter):
            dealt = Event.Dealt(
                starter=starter,
                hands=_by_seat(hands),
                piles=_by_seat(piles),
                deck_size=len(deck),
                deck=in_sight(deck),
            )
            return Event(dealt=dealt)
        case events.Reshuffled(deck):
            return Event(reshuffled=Event.Reshuffled(deck=in_sight(deck)))
        case events.Left(seat, cause):
            return Event(left=Event.Left(seat=seat, cause=players.CAUSES[cause]))
        case events.DeadlineMoved(seat, deadline, delay, giver):
            moved = Event.DeadlineMoved(
                seat=seat, deadline=timestamp(deadline or None), giver=giver or 0
            )
            moved.cause = DeadlineCause.Value(f"DEADLINE_CAUSE_{delay.name}")
            return Event(deadline_moved=moved)
        case events.Reminded(seat, deadline):
            return Event(reminded=Event.Reminded(seat=seat, deadline=timestamp(deadline)))
        case events.Overdue(seat):
            return Event(overdue=Event.Overdue(seat=seat))
        case events.LeagueChanged(counts):
            return Event(league_changed=Event.LeagueChanged(counts=counts))
        case events.CallOffOffered(seat):
            return Event(call_off_offered=Event.CallOffOffered(seat=seat))
        case events.CallOffDeclined(seat):
            return Event(call_off_declined=Event.CallOffDeclined(seat=seat))
        case events.TakebackAsked(seat):
            return Event(takeback_asked=Event.TakebackAsked(seat=seat))
        case events.TakebackAgreed(seat):
            return Event(takeback_agreed=Event.TakebackAgreed(seat=seat))
        case events.TakebackDeclined(seat):
            return Event(takeback_declined=Event.TakebackDeclined(seat=seat))
        case events.TookBack(seat, undone):
            return Event(took_back=Event.TookBack(seat=seat, undone=map(move, undone)))
        case events.Annulled(note):
            return Event(annulled=Event.Annulled(note=note))
        case events.Ended(outcome, hands, seed):
            result = scores.result(outcome, seat_names(update.view.game.players, names))
            return Event(ended=Event.Ended(result=result, hands=_by_seat(hands), seed=seed))


def _by_seat(holdings: Iterable[Cards]) -> list[Event.SeatCards]:
    seen = (in_sight(sorted(cards)) for cards in holdings)
    return [Event.SeatCards(seat=seat, cards=cards) for seat, cards in enumerate(seen, 1) if cards]
