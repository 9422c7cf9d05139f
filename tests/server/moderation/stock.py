"""Fills a store with every kind of key that moderation has."""


def use(service, redis):
    pass
