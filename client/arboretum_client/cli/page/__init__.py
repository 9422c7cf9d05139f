"""A replay as one web page."""

from arboretum.v1.replay_service_pb2 import Source
from arboretum_client import sdk


def replay_page(client: sdk.Client, source: Source) -> str:
    raise NotImplementedError
