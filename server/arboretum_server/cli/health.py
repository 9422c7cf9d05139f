"""`health`."""

import socket
import ssl
import sys
from pathlib import Path
from typing import Any

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from arboretum_server.cli.options import ANY_HOST, Listen, TlsCert, host_and_port

_PATIENCE_SECONDS = 3
_DIRECT = ("grpc.enable_http_proxy", 0)


def health(listen: Listen = "127.0.0.1:50051", tls_cert: TlsCert = None) -> None:
    """Exit with 0 if the server at this address is serving, and with 1 if not."""
    host, port = host_and_port(listen)
    host = "localhost" if host in ANY_HOST else host
    try:
        with _channel(host, port, tls_cert) as channel:
            check = health_pb2_grpc.HealthStub(channel).Check  # type: ignore[attr-defined]
            state = check(health_pb2.HealthCheckRequest(), timeout=_PATIENCE_SECONDS).status
    except grpc.RpcError:
        sys.exit(f"No server answers at {host}:{port}. For one with TLS, give its --tls-cert.")
    except OSError as error:
        sys.exit(f"No server answers at {host}:{port} with {tls_cert}: {error}")
    if state != health_pb2.HealthCheckResponse.SERVING:
        sys.exit(f"The server at {host}:{port} is stopping, or can't use its Redis.")
    print("serving")


def _channel(host: str, port: int, cert: Path | None) -> grpc.Channel:
    """The certificate names the server as players know it, which need not be this address."""
    if cert is None:
        return grpc.insecure_channel(f"{host}:{port}", [_DIRECT])
    trust = ssl.create_default_context(cafile=cert)
    trust.check_hostname, trust.verify_flags = False, ssl.VERIFY_X509_PARTIAL_CHAIN
    trust.set_alpn_protocols(["h2"])
    plain = socket.create_connection((host.strip("[]"), port), _PATIENCE_SECONDS)
    with plain, trust.wrap_socket(plain) as connection:
        shown: Any = connection.getpeercert()
    names = [name.replace("*", "any") for _, name in shown.get("subjectAltName", ())]
    name = ("grpc.ssl_target_name_override", names[0] if names else host)
    credentials = grpc.ssl_channel_credentials(cert.read_bytes())
    return grpc.secure_channel(f"{host}:{port}", credentials, [_DIRECT, name])
