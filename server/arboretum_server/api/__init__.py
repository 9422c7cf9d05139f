"""gRPC: the servicers, and the messages to and from the rules' own types."""
