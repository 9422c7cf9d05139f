"""Reading everyday wording. Only the files in `vocabularies` know a language.

vocabulary  one language's file, whose words each have one of the `kinds`
languages   which of them a reply is in
initials    a card's letter that may stand for a species in the writer's language
lines       sets the signature apart
words       looks each word up
terms       puts words together into cards, sources and places
mentions    finds the draws, plants and discards among those
moves       what they come to, as `commands` says for the rest
harmless    what was left unread
"""
