"""`health`."""

import sys

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from arboretum_server.cli.options import ANY_HOST, Listen, host_and_port


def health(listen: Listen = "127.0.0.1:50051") -> None:
    """Exit with 0 if the server at this address is serving, and with 1 if not."""
    host, port = host_and_port(listen)
    target = f"{'localhost' if host in ANY_HOST else host}:{port}"
    with grpc.insecure_channel(target, [("grpc.enable_http_proxy", 0)]) as channel:
        try:
            check = health_pb2_grpc.HealthStub(channel).Check  # type: ignore[attr-defined]
            state = check(health_pb2.HealthCheckRequest(), timeout=3).status
        except grpc.RpcError:
            sys.exit(f"No server answers at {target}.")
    if state != health_pb2.HealthCheckResponse.SERVING:
        sys.exit(f"The server at {target} is stopping, or can't use its Redis.")
    print("serving")
