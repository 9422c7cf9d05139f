"""A bot's program in any language, as both the arena and `arboretum bot run` start and ask it.

`lines` is what is said, `process` is one running program, and `program` chooses which to ask.
"""
