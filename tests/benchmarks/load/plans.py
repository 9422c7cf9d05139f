"""What the load generator needs to play a game over gRPC: the requests, already encoded."""

from uuid import uuid4

from arboretum.v1.game_service_pb2 import SubmitRequest, WatchGameRequest
from tests.benchmarks.load.scripts import as_message


def grpc_plan(view, tokens, moves):
    """Only the tag is left for the generator to add, since the server draws it at random."""
    players, requests = [], []
    for token in tokens:
        # As the full-screen table does: events, the whole view and the chat.
        watch = WatchGameRequest(
            game_id=view.id, after_revision=view.revision, after_tag=view.tag, after_message=0
        )
        players.append({"token": token, "watch": watch.SerializeToString().hex()})
    for revision, (seat, action) in enumerate(moves, view.revision):
        submit = SubmitRequest(
            game_id=view.id,
            request_id=str(uuid4()),
            expected_revision=revision,
            actions=[as_message(action)],
        )
        requests.append([seat - 1, submit.SerializeToString().hex()])
    return {"id": view.id, "revision": view.revision, "players": players, "moves": requests}
