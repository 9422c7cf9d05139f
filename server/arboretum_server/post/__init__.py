"""Mail and webhooks: how a message leaves or arrives. Nothing here knows a game."""
