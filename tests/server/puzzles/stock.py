"""Fills a store with every kind of key that puzzles have."""


def use(service, redis):
    service.player("pia").puzzles.give_up(1)
