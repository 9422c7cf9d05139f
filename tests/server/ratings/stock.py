"""Fills a store with every kind of key that ratings have."""


def use(service, redis):
    pass
