"""Tunes one level for one number of players, and rewrites its file in `bots/weights`."""

import json
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from arboretum_server.bots import medium
from arboretum_server.bots.fast.jit import records
from arboretum_server.bots.fast.layout import CHOICES
from arboretum_server.bots.fast.network import MIND
from arboretum_server.bots.fast.weights import Weights
from arboretum_server.bots.search import network
from arboretum_server.bots.tuning import calibrating, evolving, games, learning

_WEIGHTS = Path(__file__).parent.parent / "weights"
_TEST_GAMES = 960

app = typer.Typer(help=__doc__, add_completion=False)

Players = Annotated[int, typer.Option(min=2, max=4)]
Resume = Annotated[bool, typer.Option(help="Go on from the weights that are there.")]


@app.command("medium")
def tune_medium(
    players: Players = 2,
    rounds: Annotated[int, typer.Option(min=1)] = 100,
    seed: Annotated[int, typer.Option(min=0)] = 1,
    resume: Resume = False,
) -> None:
    """Starts from the defaults, or from the weights for one player fewer."""
    chance = np.random.default_rng(seed)
    source = players if resume else players - 1
    start = medium.weights(source) if source > 1 else Weights()
    tuned = evolving.evolve(start, players, rounds, chance)
    text = json.dumps(tuned._asdict(), indent=2)
    (_WEIGHTS / f"medium-{players}.json").write_text(text + "\n")
    tables, choices = games.deals(chance, players, _TEST_GAMES), records(CHOICES, 1)[0]
    typer.echo(f"{games.heuristic_games(tables, tuned, start, choices):.1%} against its start")


@app.command("hard")
def tune_hard(
    players: Players = 2,
    count: Annotated[int, typer.Option("--games", min=learning.GAMES_PER_ROUND)] = 100_000,
    rate: Annotated[float, typer.Option(min=0, help="Adam's first; it falls to zero.")] = 0.002,
    seed: Annotated[int, typer.Option(min=0)] = 1,
    resume: Resume = False,
) -> None:
    """Starts from nothing, or from the network for one player fewer."""
    chance, path = np.random.default_rng(seed), _WEIGHTS / f"hard-{players}.npy"
    if resume:
        net = network(players)
    elif players > 2:
        net = learning.with_another_seat(network(players - 1), players)
    else:
        net = learning.untrained(chance)
    rates = np.linspace(rate, 0, count // learning.GAMES_PER_ROUND, endpoint=False)
    for played in learning.learn(net, players, rates, chance):
        if played % 20_000 == 0 or played > count - learning.GAMES_PER_ROUND:
            np.save(path, net)
            tables = games.deals(np.random.default_rng(seed), players, _TEST_GAMES)
            thinking = records(MIND, 1)[0], records(CHOICES, 1)[0]
            wins = games.network_games(tables, net[0], medium.weights(players), *thinking)
            typer.echo(f"{played} games: {wins:.1%} against medium, with no search")


@app.command("chances")
def tune_chances(
    players: Players = 2,
    count: Annotated[int, typer.Option("--games", min=learning.GAMES_PER_ROUND)] = 3_000,
    seed: Annotated[int, typer.Option(min=0)] = 1,
) -> None:
    """Fits a review's chances to the network as it is now."""
    seen = calibrating.observe(players, count, np.random.default_rng(seed))
    weights = calibrating.fit(players, *seen)
    (_WEIGHTS / f"chances-{players}.json").write_text(json.dumps(weights) + "\n")


if __name__ == "__main__":
    app()
