"""How you are told that a game needs you. Reached as `Client.notices`."""

from collections.abc import Iterable

from arboretum.v1 import notice_service_pb2 as pb
from arboretum.v1.notice_service_pb2_grpc import NoticeServiceStub as Stub
from arboretum_client.sdk.connection import new_request_id
from arboretum_client.sdk.modes import Calls, Mode, call


class Notices(Calls[Mode]):
    """Each call returns the settings as they then are."""

    @call
    async def get(self) -> pb.Notices:
        """Your address, devices and webhook, any trouble with them, and what is off for each."""
        request = pb.GetNoticesRequest()
        return (await self._connection.call(lambda c: Stub(c).GetNotices, request)).notices

    @call
    async def set_address(self, address: str) -> pb.Notices:
        """Mails a code to the address, for `confirm`. Empty removes the address.

        After a `join` with a mailed invitation, the first address that you give needs no code if it
        is the one that was invited.
        """
        request = pb.SetAddressRequest(address=address, request_id=new_request_id())
        return (await self._connection.call(lambda c: Stub(c).SetAddress, request)).notices

    @call
    async def confirm(self, code: str, *, unless_shared: bool = False) -> pb.Notices:
        """Confirms the address to which this code was mailed.

        With `unless_shared`, it is refused as ADDRESS_IN_USE if another account has that address.
        """
        request = pb.ConfirmAddressRequest(code=code, unless_shared=unless_shared)
        return (await self._connection.call(lambda c: Stub(c).ConfirmAddress, request)).notices

    @call
    async def set_webhook(
        self, url: str, style: pb.WebhookStyle.ValueType = pb.WEBHOOK_STYLE_UNSPECIFIED
    ) -> pb.Notices:
        """By default the style is told from the URL. Empty removes the webhook.

        JSON is signed with the `webhook_secret` that this returns, and begins 10 seconds later.
        """
        request = pb.SetWebhookRequest(url=url, style=style)
        return (await self._connection.call(lambda c: Stub(c).SetWebhook, request)).notices

    @call
    async def set_push(self, endpoint: str, p256dh: bytes = b"", auth: bytes = b"") -> pb.Notices:
        """Subscribes this token's device to Web Push. An empty endpoint unsubscribes it."""
        request = pb.SetPushRequest(endpoint=endpoint, p256dh=p256dh, auth=auth)
        return (await self._connection.call(lambda c: Stub(c).SetPush, request)).notices

    @call
    async def switch(
        self,
        kinds: Iterable[pb.NoticeKind.ValueType] = (),
        channel: pb.NoticeChannel.ValueType = pb.NOTICE_CHANNEL_UNSPECIFIED,
        *,
        on: bool,
    ) -> pb.Notices:
        """Turns notices on or off; by default every kind, on every channel."""
        request = pb.SwitchNoticesRequest(kinds=kinds, channel=channel, on=on)
        return (await self._connection.call(lambda c: Stub(c).SwitchNotices, request)).notices
