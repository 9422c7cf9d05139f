"""An account's settings, tokens and passkeys. Reached as `Client.accounts`."""

from collections.abc import AsyncGenerator
from datetime import date, timedelta

from arboretum.v1 import account_service_pb2 as pb
from arboretum.v1 import passkey_service_pb2 as keys
from arboretum.v1.account_service_pb2_grpc import AccountServiceStub as Stub
from arboretum.v1.passkey_service_pb2_grpc import PasskeyServiceStub
from arboretum_client.sdk.connection import new_request_id
from arboretum_client.sdk.modes import Calls, Mode, call, series


class Accounts(Calls[Mode]):
    @call
    async def update(
        self,
        *,
        is_bot: bool | None = None,
        time_zone: str | None = None,
        name: str | None = None,
        language: str | None = None,
        about: str | None = None,
    ) -> pb.Account:
        """Changes what is given. `time_zone` is an IANA name, or empty for UTC.

        `language` is a code, such as "cs", or empty for no choice. `about` describes a bot.
        """
        request = pb.UpdateAccountRequest(
            is_bot=is_bot, time_zone=time_zone, name=name, language=language, about=about
        )
        return (await self._connection.call(lambda c: Stub(c).UpdateAccount, request)).account

    @call
    async def vacation(self, days: int, first_day: date | None = None) -> pb.Account:
        """Pauses your clocks for that many days from now, or from `first_day` in your time zone.

        0 ends the pause, or with `first_day` cancels the vacation that is booked from then.
        """
        request = pb.SetVacationRequest(days=days, first_day=str(first_day or ""))
        return (await self._connection.call(lambda c: Stub(c).SetVacation, request)).account

    @call
    async def delete(self, name: str) -> None:
        """Erases your account for good. `name` is its name, as a guard."""
        request, done = pb.DeleteAccountRequest(name=name), pb.DeleteAccountResponse()
        await self._connection.call(lambda c: Stub(c).DeleteAccount, request, if_token_gone=done)

    @call
    async def login_code(self) -> pb.CreateLoginCodeResponse:
        """A one-time code with which another device can `log_in`."""
        request = pb.CreateLoginCodeRequest()
        return await self._connection.call(lambda c: Stub(c).CreateLoginCode, request)

    @call
    async def send_login_code(self, name: str) -> None:
        """Mails such a code to an account, given its name or its address. It needs no token."""
        request = pb.SendLoginCodeRequest(name=name, request_id=new_request_id())
        await self._connection.call(lambda c: Stub(c).SendLoginCode, request)

    @call
    async def create_token(
        self,
        token: str,
        permission: pb.Permission.ValueType,
        *,
        game_id: str = "",
        lifetime: timedelta | None = None,
        label: str = "",
    ) -> pb.Token:
        """Adds a limited token, such as one for a bot. `token` is a secret from `new_token()`."""
        request = pb.CreateTokenRequest(
            token=token.strip(), token_label=label, permission=permission, game_id=game_id
        )
        if lifetime is not None:
            request.lifetime.FromTimedelta(lifetime)
        return (await self._connection.call(lambda c: Stub(c).CreateToken, request)).token

    @call
    async def scope(self) -> pb.Scope | None:
        """The limits of this client's own token. None if it has all rights."""
        response = await self._connection.call(lambda c: Stub(c).GetAccount, pb.GetAccountRequest())
        return response.scope if response.HasField("scope") else None

    @call
    async def recovery(self) -> pb.Recovery | None:
        """How you could log in again without this device. None for a limited token."""
        response = await self._connection.call(lambda c: Stub(c).GetAccount, pb.GetAccountRequest())
        return response.recovery if response.HasField("recovery") else None

    @call
    async def check_registration_code(self, code: str) -> None:
        """Raises as `register` would for this code, and spends no use. It needs no token."""
        request = pb.CheckRegistrationCodeRequest(code=code)
        await self._connection.call(lambda c: Stub(c).CheckRegistrationCode, request)

    @series
    async def tokens(self) -> AsyncGenerator[pb.Token, None]:
        """Oldest first."""
        request = pb.ListTokensRequest()
        async for page in self._connection.pages(lambda c: Stub(c).ListTokens, request):
            for token in page.tokens:
                yield token

    @call
    async def rename_token(self, token_id: str, label: str) -> pb.Token:
        """Changes what `tokens` calls a device."""
        request = pb.RenameTokenRequest(token_id=token_id, label=label)
        return (await self._connection.call(lambda c: Stub(c).RenameToken, request)).token

    @call
    async def revoke(self, token_id: str) -> list[pb.Token]:
        """Ends a token, its streams, and the limited tokens that it made, which it returns.

        It may be this client's own. That is logging out, which ends no other token.
        """
        request, done = pb.RevokeTokenRequest(token_id=token_id), pb.RevokeTokenResponse()
        answer = await self._connection.call(
            lambda c: Stub(c).RevokeToken, request, if_token_gone=done
        )
        return list(answer.ended)

    @call
    async def passkeys(self) -> list[keys.Passkey]:
        """Oldest first."""
        request = keys.ListPasskeysRequest()
        answer = await self._connection.call(lambda c: PasskeyServiceStub(c).ListPasskeys, request)
        return list(answer.passkeys)

    @call
    async def passkey_options(self) -> str:
        """WebAuthn's JSON, from which an authenticator makes the credential for `add_passkey`."""
        request = keys.BeginPasskeyRequest()
        answer = await self._connection.call(lambda c: PasskeyServiceStub(c).BeginPasskey, request)
        return answer.options

    @call
    async def add_passkey(self, credential: str, label: str = "") -> keys.Passkey:
        """`credential` is the authenticator's answer to `passkey_options`, as JSON."""
        request = keys.AddPasskeyRequest(credential=credential, label=label)
        answer = await self._connection.call(lambda c: PasskeyServiceStub(c).AddPasskey, request)
        return answer.passkey

    @call
    async def passkey_login_options(self) -> str:
        """WebAuthn's JSON, which an authenticator answers for `log_in_with_passkey`."""
        request = keys.BeginPasskeyLoginRequest()
        answer = await self._connection.call(
            lambda c: PasskeyServiceStub(c).BeginPasskeyLogin, request
        )
        return answer.options

    @call
    async def log_in_with_passkey(self, credential: str, token: str, label: str = "") -> pb.Account:
        """Adds a new token to the passkey's account, and uses it from now on."""
        request = keys.LogInWithPasskeyRequest(
            credential=credential, token=token.strip(), token_label=label
        )
        answer = await self._connection.call(
            lambda c: PasskeyServiceStub(c).LogInWithPasskey, request
        )
        self._connection.token = token
        return answer.account

    @call
    async def rename_passkey(self, passkey_id: str, label: str) -> keys.Passkey:
        """Changes what `passkeys` calls one."""
        request = keys.RenamePasskeyRequest(passkey_id=passkey_id, label=label)
        answer = await self._connection.call(lambda c: PasskeyServiceStub(c).RenamePasskey, request)
        return answer.passkey

    @call
    async def remove_passkey(self, passkey_id: str) -> None:
        """The devices that logged in with it stay logged in."""
        request = keys.RemovePasskeyRequest(passkey_id=passkey_id)
        await self._connection.call(lambda c: PasskeyServiceStub(c).RemovePasskey, request)
