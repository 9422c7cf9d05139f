"""AccountService."""

from arboretum.v1 import account_service_pb2 as pb
from arboretum.v1.account_service_pb2_grpc import AccountServiceServicer
from arboretum_server.api.calls import Calls, Context
from arboretum_server.rules.setup import Person
from arboretum_server.store.store import Store
from arboretum_server.usecases import accounts


class AccountService(AccountServiceServicer):
    def __init__(self, store: Store, calls: Calls) -> None:
        self._store = store
        self._calls = calls

    async def Register(self, request: pb.RegisterRequest, context: Context) -> pb.RegisterResponse:
        async with self._calls.anonymous(context):
            person = await accounts.register(self._store, request.name, request.token)
            return pb.RegisterResponse(account=await self._account(person))

    async def GetAccount(
        self, request: pb.GetAccountRequest, context: Context
    ) -> pb.GetAccountResponse:
        async with self._calls.authenticated(context) as person:
            return pb.GetAccountResponse(account=await self._account(person))

    async def _account(self, person: Person) -> pb.Account:
        names = await accounts.names_of(self._store, [person])
        return pb.Account(id=person.account, name=names[person])
