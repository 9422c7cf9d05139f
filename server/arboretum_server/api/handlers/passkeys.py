"""PasskeyService."""

from dataclasses import dataclass

from arboretum.v1 import passkey_service_pb2 as pb
from arboretum_server.accounts.passkeys.keyring import Passkeys, id_of
from arboretum_server.accounts.tokens import new_token
from arboretum_server.api.calls import Call
from arboretum_server.api.handlers.accounts import AccountHandlers
from arboretum_server.store.stored_pb2 import Account
from arboretum_server.views.times import timestamp


@dataclass
class PasskeyHandlers:
    passkeys: Passkeys
    accounts: AccountHandlers

    async def begin(self, _: pb.BeginPasskeyRequest, call: Call) -> pb.BeginPasskeyResponse:
        return pb.BeginPasskeyResponse(options=await self.passkeys.begin(call.person))

    async def add(self, request: pb.AddPasskeyRequest, call: Call) -> pb.AddPasskeyResponse:
        passkey = await self.passkeys.add(call.person, request.credential, request.label)
        return pb.AddPasskeyResponse(passkey=self._message(passkey))

    async def begin_login(
        self, _: pb.BeginPasskeyLoginRequest, __: Call
    ) -> pb.BeginPasskeyLoginResponse:
        return pb.BeginPasskeyLoginResponse(options=self.passkeys.begin_login())

    async def log_in(
        self, request: pb.LogInWithPasskeyRequest, call: Call
    ) -> pb.LogInWithPasskeyResponse:
        new = new_token(request.token, request.token_label, self.passkeys.logins.clock())
        person = await self.passkeys.log_in(request.credential, new, call.address)
        return pb.LogInWithPasskeyResponse(account=await self.accounts.welcome(person, call))

    async def list(self, _: pb.ListPasskeysRequest, call: Call) -> pb.ListPasskeysResponse:
        account = await self.passkeys.accounts.get(call.person)
        return pb.ListPasskeysResponse(passkeys=map(self._message, account.passkeys))

    async def rename(
        self, request: pb.RenamePasskeyRequest, call: Call
    ) -> pb.RenamePasskeyResponse:
        passkey = await self.passkeys.rename(call.person, request.passkey_id, request.label)
        return pb.RenamePasskeyResponse(passkey=self._message(passkey))

    async def remove(
        self, request: pb.RemovePasskeyRequest, call: Call
    ) -> pb.RemovePasskeyResponse:
        await self.passkeys.remove(call.person, request.passkey_id)
        return pb.RemovePasskeyResponse()

    def _message(self, passkey: Account.Passkey) -> pb.Passkey:
        return pb.Passkey(
            id=id_of(passkey),
            label=passkey.label,
            create_time=timestamp(passkey.created),
            use_time=timestamp(passkey.used or None),
            works=self.passkeys.works(passkey),
        )
