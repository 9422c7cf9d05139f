"""A league on a world's server, and one with no server at all."""

from arboretum.v1 import leagues_pb2 as pb
from arboretum_server.leagues.pairing.swiss import pair_round
from arboretum_server.leagues.rules import decide, progress
from arboretum_server.leagues.rules.events import Created, Ended
from arboretum_server.leagues.rules.evolve import evolve
from arboretum_server.leagues.rules.settings import Settings
from arboretum_server.rules.setup import Person

SWISS = pb.LEAGUE_FORMAT_SWISS


class Served:
    """The first of the players organises it."""

    def __init__(self, world, *players, start=True, **settings):
        self.world, self.organiser = world, players[0]
        self.clients = {player.account().name: player for player in players}
        created = self.organiser.leagues.create("Cup", pb.LeagueSettings(**settings))
        self.id, self.secret = created.id, created.secret
        for player in players:
            player.leagues.join(self.id, secret=self.secret)
        if start:
            self.organiser.leagues.start(self.id)
        world.settle()

    def get(self, **options):
        self.world.settle()
        return self.organiser.leagues.get(self.id, **options)

    def pairings(self, **options):
        self.world.settle()
        return list(self.organiser.leagues.pairings(self.id, **options))

    def between(self, *names):
        return next(each for each in self.pairings() if set(names_in(each)) == set(names))

    def points(self):
        return {line.player.name: line.points for line in self.get().standings}

    def accept(self, pairing):
        for seat in pairing.seats:
            if not seat.walkover:
                self.clients[seat.player.name].join(pairing.game_id)
        return pairing.game_id

    def win(self, *names):
        """They finish in this order, since the others resign."""
        game_id = self.accept(self.between(*names))
        for name in names[:0:-1]:
            self.clients[name].resign(game_id)
        self.world.settle()
        return game_id

    @property
    def ended(self):
        return self.get().league.status == pb.LEAGUE_STATUS_ENDED


def bot(world, name, **options):
    client = world.player(name, **options)
    client.accounts.update(is_bot=True)
    return client


def names_in(pairing):
    return [seat.player.name for seat in pairing.seats]


def state_of(pairing):
    return pb.LeaguePairingState.Name(pairing.state).rpartition("_")[2].lower()


class Pure:
    """The rules alone. The players are p0, p1 and so on."""

    def __init__(self, players, **settings):
        self.people = [Person(f"p{n}") for n in range(players)]
        created = Created("Cup", Person("host"), Settings(**settings), players=tuple(self.people))
        self.events, self.league = [], None
        self.apply([created])
        self.apply(decide.start(self.league))

    def apply(self, events):
        self.events += events
        self.league = evolve(self.league, [(event, 0) for event in events])
        return events

    def advance(self):
        """As the league's job does, until it has nothing to do."""
        while self.apply(progress.offers(self.league, _game_id) or self._next_step()):
            pass

    def report(self, pairing, result, leavers=()):
        pairing = self.league.pairing(pairing.number)
        return self.apply(progress.report(self.league, pairing, result, leavers))

    def _next_step(self):
        if not progress.all_settled(self.league):
            return []
        if not progress.has_another_round(self.league):
            return [Ended()]
        entrants = progress.entrants(self.league, "lots")
        tables = pair_round(list(entrants.values()), self.league.settings.table_size)
        return [progress.next_round(self.league, list(entrants), tables)]


def _game_id(pairing, people):
    return f"{pairing.round}:{pairing.rescheduled}:{','.join(person.account for person in people)}"
