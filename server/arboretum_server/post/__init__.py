"""Mail and webhooks: how a message looks, leaves and arrives. The use cases decide who is told."""
