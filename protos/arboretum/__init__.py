"""The public contract, shared by the server and its clients."""
