"""Putting the services on a gRPC server."""

import grpc
from google.protobuf.message_factory import GetMessageClass
from grpc_health.v1 import health, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from arboretum.v1 import game_service_pb2
from arboretum.v1.account_service_pb2_grpc import add_AccountServiceServicer_to_server
from arboretum.v1.chat_service_pb2_grpc import add_ChatServiceServicer_to_server
from arboretum.v1.notice_service_pb2_grpc import add_NoticeServiceServicer_to_server
from arboretum.v1.replay_service_pb2_grpc import add_ReplayServiceServicer_to_server
from arboretum.v1.review_service_pb2_grpc import add_ReviewServiceServicer_to_server
from arboretum.v1.server_service_pb2_grpc import add_ServerServiceServicer_to_server
from arboretum_server.api.account_service import AccountService
from arboretum_server.api.calls import Calls
from arboretum_server.api.chat_service import ChatService
from arboretum_server.api.game_service import GameService
from arboretum_server.api.messages.encoded import serialise
from arboretum_server.api.notice_service import NoticeService
from arboretum_server.api.replay_service import ReplayService
from arboretum_server.api.review_service import ReviewService
from arboretum_server.api.server_service import KEEPALIVE, ServerService
from arboretum_server.usecases.hints import Hints
from arboretum_server.usecases.post_office import PostOffice
from arboretum_server.usecases.watching import Watchers

NAMES = [
    f"arboretum.v1.{name}Service"
    for name in ("Account", "Chat", "Game", "Notice", "Replay", "Review", "Server")
]
OPTIONS = {
    "grpc.http2.min_ping_interval_without_data_ms": KEEPALIVE // 2,
    "grpc.keepalive_permit_without_calls": 1,
    "grpc.keepalive_time_ms": 60_000,
    "grpc.enable_channelz": 0,
    "grpc.http2.bdp_probe": 0,  # Requests are small, so its pings would gain nothing.
}


def add_services(
    server: grpc.aio.Server,
    post: PostOffice,
    calls: Calls,
    watchers: Watchers,
    hints: Hints,
    *,
    flaky: bool,
) -> health.aio.HealthServicer:
    store, healthy = post.store, health.aio.HealthServicer()
    add_AccountServiceServicer_to_server(AccountService(post, calls), server)
    add_ChatServiceServicer_to_server(ChatService(store, calls), server)
    _add_games(GameService(post, calls, watchers), server)
    add_NoticeServiceServicer_to_server(NoticeService(post, calls), server)
    add_ReplayServiceServicer_to_server(ReplayService(store, calls), server)
    add_ReviewServiceServicer_to_server(ReviewService(store, calls, hints), server)
    add_ServerServiceServicer_to_server(ServerService(post, flaky=flaky), server)
    health_pb2_grpc.add_HealthServicer_to_server(healthy, server)
    reflection.enable_server_reflection(
        (*NAMES, health.SERVICE_NAME, reflection.SERVICE_NAME), server
    )
    return healthy


def _add_games(games: GameService, server: grpc.aio.Server) -> None:
    """As the generated function does, but a reply that is already encoded isn't parsed again."""
    service, handlers = game_service_pb2.DESCRIPTOR.services_by_name["GameService"], {}
    for method in service.methods:
        handler_of = (
            grpc.unary_stream_rpc_method_handler
            if method.server_streaming
            else grpc.unary_unary_rpc_method_handler
        )
        read = GetMessageClass(method.input_type).FromString
        handlers[method.name] = handler_of(getattr(games, method.name), read, serialise)
    server.add_registered_method_handlers(service.full_name, handlers)
