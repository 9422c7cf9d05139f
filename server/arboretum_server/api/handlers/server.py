"""ServerService."""

from collections.abc import Callable
from importlib import metadata

from arboretum.v1 import server_service_pb2 as pb
from arboretum_server import languages, limits
from arboretum_server.api.calls import Call
from arboretum_server.bots.availability import can_play
from arboretum_server.links import Links
from arboretum_server.notifications import Descriptions, MailSettings, takes_replies
from arboretum_server.policy import QUOTAS, SECOND, Policy
from arboretum_server.views.players import BOT_LEVELS
from arboretum_server.views.times import duration, timestamp

KEEPALIVE = 10 * SECOND


class ServerHandlers:
    def __init__(
        self,
        policy: Policy,
        mail: MailSettings | None,
        clock: Callable[[], int],
        links: Links,
        descriptions: Descriptions,
        push_key: bytes,
        passkey_origin: str,
        *,
        flaky: bool,
        private: bool,
    ) -> None:
        features = {
            pb.FEATURE_MAIL: mail is not None,
            pb.FEATURE_MAIL_REPLIES: takes_replies(mail),
            pb.FEATURE_WEBHOOKS: True,
            pb.FEATURE_FLAKY: flaky,
            pb.FEATURE_PUSH: bool(push_key),
            pb.FEATURE_PRIVATE: private,
            pb.FEATURE_PASSKEYS: bool(passkey_origin),
        }
        quotas = {name: policy.quota(name) for name in QUOTAS}
        self._clock, self._descriptions = clock, descriptions
        self._facts = pb.GetServerResponse(
            version=metadata.version("arboretum-online"),
            features=[feature for feature, offered in features.items() if offered],
            limits=[
                *(pb.Limit(name=name, most=most) for name, most in limits.PUBLISHED.items()),
                *(
                    pb.Limit(name=n, most=q.most, period=duration(q.period))
                    for n, q in quotas.items()
                ),
            ],
            bot_levels=[number for level, number in BOT_LEVELS.items() if can_play(level)],
            heartbeat=duration(policy.heartbeat),
            keepalive=duration(KEEPALIVE),
            url=links.for_mail.origin,
            push_key=push_key,
            passkey_origin=passkey_origin,
            languages=[pb.Language(code=c, name=it.name) for c, it in languages.offered().items()],
            registration=pb.Registration.Value(f"REGISTRATION_{policy.registration.name}"),
        )

    async def get(self, _: pb.GetServerRequest, __: Call) -> pb.GetServerResponse:
        name, contact, notice = await self._descriptions.get()
        response = pb.GetServerResponse(
            time=timestamp(self._clock()), name=name, contact=contact, notice=notice
        )
        response.MergeFrom(self._facts)
        return response
