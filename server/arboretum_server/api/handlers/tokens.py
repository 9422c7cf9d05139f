"""The calls of AccountService that make, list, name and revoke tokens."""

from dataclasses import dataclass

from arboretum.text.language import phrase
from arboretum.v1 import account_service_pb2 as pb
from arboretum_server import limits
from arboretum_server.access.games import load_for
from arboretum_server.accounts.logins import Logins
from arboretum_server.accounts.tokens import id_of, maker_id_of
from arboretum_server.api.calls import Call
from arboretum_server.policy import SECOND
from arboretum_server.refusals import InvalidRequest
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.stored_pb2 import Account
from arboretum_server.views.times import timestamp


@dataclass
class TokenHandlers:
    logins: Logins
    events: EventStore

    async def create(self, request: pb.CreateTokenRequest, call: Call) -> pb.CreateTokenResponse:
        if request.permission not in (pb.PERMISSION_READ, pb.PERMISSION_PLAY):
            raise InvalidRequest(
                phrase("Give the token a permission: PERMISSION_READ or PERMISSION_PLAY."),
                field="permission",
            )
        scope = Account.Scope(plays=request.permission == pb.PERMISSION_PLAY)
        if request.HasField("lifetime"):
            lifetime = request.lifetime.seconds * SECOND
            if not SECOND <= lifetime <= limits.LONGEST_TOKEN_LIFETIME:
                raise InvalidRequest(
                    phrase("A token's lifetime runs from 1 second to 3,650 days."), field="lifetime"
                )
            scope.expires = self.logins.clock() + lifetime
        if request.game_id:
            scope.game = (await load_for(self.events, call.person, request.game_id)).game_id
        token = await self.logins.add_limited(
            call.caller, request.token, request.token_label, scope
        )
        return pb.CreateTokenResponse(token=_token(token, call))

    async def list(self, request: pb.ListTokensRequest, call: Call) -> pb.ListTokensResponse:
        page, more = await self.logins.tokens(call.person, request.page_size, request.page_token)
        uses = zip(page, await self.logins.activity.last_uses(page), strict=True)
        return pb.ListTokensResponse(
            tokens=[_token(token, call, used) for token, used in uses], next_page_token=more
        )

    async def rename(self, request: pb.RenameTokenRequest, call: Call) -> pb.RenameTokenResponse:
        token = await self.logins.rename(call.person, request.token_id, request.label)
        [used] = await self.logins.activity.last_uses([token])
        return pb.RenameTokenResponse(token=_token(token, call, used))

    async def revoke(self, request: pb.RevokeTokenRequest, call: Call) -> pb.RevokeTokenResponse:
        ended = await self.logins.revoke(call.caller, request.token_id)
        return pb.RevokeTokenResponse(ended=[_token(token, call) for token in ended])


def scope_message(scope: Account.Scope | None) -> pb.Scope | None:
    if scope is None:
        return None
    return pb.Scope(
        permission=pb.PERMISSION_PLAY if scope.plays else pb.PERMISSION_READ,
        game_id=scope.game,
        expire_time=timestamp(scope.expires or None),
    )


def _token(token: Account.Token, call: Call, used: int | None = None) -> pb.Token:
    return pb.Token(
        id=id_of(token),
        label=token.label,
        create_time=timestamp(token.created),
        current=token.hash == call.caller.token_hash,
        scope=scope_message(token.scope if token.HasField("scope") else None),
        push=token.HasField("push"),
        maker_id=maker_id_of(token),
        use_time=timestamp(used),
    )
