"""Fills a store with every kind of key that leagues have."""


def use(service, redis):
    pass
