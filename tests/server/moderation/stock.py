"""Fills a store with every kind of key that moderation have."""


def use(service, redis):
    pass
