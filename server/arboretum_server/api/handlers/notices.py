"""NoticeService."""

from collections.abc import Callable
from dataclasses import dataclass

from arboretum.text.language import phrase, tr
from arboretum.v1 import notice_service_pb2 as pb
from arboretum_server.accounts.language import note_device_language
from arboretum_server.accounts.repository import Accounts
from arboretum_server.api.calls import Call
from arboretum_server.api.handlers.requests import known
from arboretum_server.notifications import (
    CHANNELS,
    HOOK,
    MAIL,
    PUSH,
    Channels,
    Confirmations,
    Kind,
    MailSettings,
    PushChannel,
    Style,
    WebhookChannel,
    bounces,
    recalled,
    takes_replies,
)
from arboretum_server.store.stored_pb2 import Account
from arboretum_server.views.times import timestamp

_KINDS = {pb.NoticeKind.Value(f"NOTICE_KIND_{kind.name}"): kind for kind in Kind}
_STYLES = {pb.WebhookStyle.Value(f"WEBHOOK_STYLE_{style.name}"): style for style in Style}
_CHANNELS = {
    pb.NOTICE_CHANNEL_UNSPECIFIED: CHANNELS,
    pb.NOTICE_CHANNEL_MAIL: (MAIL,),
    pb.NOTICE_CHANNEL_PUSH: (PUSH,),
    pb.NOTICE_CHANNEL_WEBHOOK: (HOOK,),
}


@dataclass
class NoticeHandlers:
    accounts: Accounts
    channels: Channels
    confirmations: Confirmations
    webhooks: WebhookChannel
    push: PushChannel
    mail: MailSettings | None
    clock: Callable[[], int]

    async def get(self, _: pb.GetNoticesRequest, call: Call) -> pb.GetNoticesResponse:
        account = await self.accounts.get(call.person)
        return pb.GetNoticesResponse(notices=self._notices(call, account))

    async def set_address(self, request: pb.SetAddressRequest, call: Call) -> pb.SetAddressResponse:
        await self._note_language(call, request.address)
        account = await self.confirmations.set_address(
            call.person, request.address, request.request_id
        )
        return pb.SetAddressResponse(notices=self._notices(call, account))

    async def confirm(
        self, request: pb.ConfirmAddressRequest, call: Call
    ) -> pb.ConfirmAddressResponse:
        account = await self.confirmations.confirm(call.person, request.code, request.unless_shared)
        return pb.ConfirmAddressResponse(notices=self._notices(call, account))

    async def set_webhook(self, request: pb.SetWebhookRequest, call: Call) -> pb.SetWebhookResponse:
        style = (
            known(_STYLES, request.style, phrase("This server has no such webhook style."))
            if request.style
            else None
        )
        await self._note_language(call, request.url)
        account = await self.webhooks.set_webhook(call.person, request.url, style)
        return pb.SetWebhookResponse(notices=self._notices(call, account))

    async def set_push(self, request: pb.SetPushRequest, call: Call) -> pb.SetPushResponse:
        push = Account.Push(endpoint=request.endpoint, p256dh=request.p256dh, auth=request.auth)
        await self._note_language(call, request.endpoint)
        account = await self.push.subscribe(call.caller, push)
        return pb.SetPushResponse(notices=self._notices(call, account))

    async def switch(
        self, request: pb.SwitchNoticesRequest, call: Call
    ) -> pb.SwitchNoticesResponse:
        kinds = {
            known(_KINDS, kind, phrase("This server has no such kind of notice."))
            for kind in request.kinds or _KINDS
        }
        channels = known(_CHANNELS, request.channel, phrase("This server has no such channel."))
        account = await self.channels.switch(call.person, kinds, channels, request.on)
        return pb.SwitchNoticesResponse(notices=self._notices(call, account))

    async def _note_language(self, call: Call, destination: str) -> None:
        """Before it is set, since a notice that waits goes out at once."""
        if destination:
            await note_device_language(self.accounts, call.person, call.accept_language)

    def _notices(self, call: Call, account: Account) -> pb.Notices:
        message = pb.Notices(
            mail_available=self.mail is not None,
            replies_available=takes_replies(self.mail),
            address=account.mail.to,
            pending_address=self.confirmations.pending_address(account),
            pending_failure=self.confirmations.pending_failure(account),
            mail_failure=str(recalled(account.mail.failure)),
            mail_off=[number for number, kind in _KINDS.items() if kind in account.mail.off],
            webhook_failure=str(recalled(account.hook.failure)),
            webhook_last_error=str(recalled(account.hook.last_error)),
            webhook_off=[number for number, kind in _KINDS.items() if kind in account.hook.off],
            push_devices=[token.label for token in account.tokens if token.HasField("push")],
            push_off=[number for number, kind in _KINDS.items() if kind in account.push.off],
        )
        for token in account.tokens:
            if token.HasField("push") or token.push_failure:
                message.push_states.add(
                    label=token.label,
                    current=token.hash == call.caller.token_hash,
                    failure=str(recalled(token.push_failure)),
                    last_error=str(recalled(token.push.last_error)),
                )
        if bounce := bounces.latest(account, self.clock()):
            message.mail_bounce.CopyFrom(
                pb.Bounce(
                    reason=bounce.reason or tr("no reason was given"), time=timestamp(bounce.time)
                )
            )
        if account.mail.refusal.blocked:
            message.mail_blocked_time.FromMilliseconds(account.mail.refusal.since)
        if account.hook.to:
            hook = self.webhooks.hook_of(call.person, account)
            message.webhook_url, message.webhook_secret = hook.url, hook.secret
            message.webhook_style = pb.WebhookStyle.Value(f"WEBHOOK_STYLE_{hook.style.name}")
        return message
