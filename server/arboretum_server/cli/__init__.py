"""The `arboretum-server` command."""

import os

# gRPC reads these as it is imported. Its own log would only repeat our errors, less clearly.
os.environ.setdefault("GRPC_VERBOSITY", "NONE")
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
