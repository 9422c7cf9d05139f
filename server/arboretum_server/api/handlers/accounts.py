"""AccountService, but for the calls in `tokens`."""

from contextlib import suppress
from dataclasses import dataclass

from arboretum.v1 import account_service_pb2 as pb
from arboretum_server import languages
from arboretum_server.accounts.admissions import Permit
from arboretum_server.accounts.language import note_device_language, read_language
from arboretum_server.accounts.logins import other_devices
from arboretum_server.accounts.passkeys.keyring import Passkeys
from arboretum_server.accounts.profiles import read_about, read_zone
from arboretum_server.accounts.tokens import new_token
from arboretum_server.accounts.vacations import booked_vacation
from arboretum_server.api.calls import Call
from arboretum_server.api.handlers.tokens import scope_message
from arboretum_server.base import Base
from arboretum_server.closing import AccountClosures
from arboretum_server.games import Games, permit_of
from arboretum_server.links import Links
from arboretum_server.notation.times import zones
from arboretum_server.notifications import MailedLogins
from arboretum_server.rules.refusals import Refusal
from arboretum_server.rules.setup import Person
from arboretum_server.store.stored_pb2 import Account
from arboretum_server.views.times import timestamp


@dataclass
class AccountHandlers:
    base: Base
    games: Games
    mailed_logins: MailedLogins
    passkeys: Passkeys
    closing: AccountClosures
    links: Links

    async def register(self, request: pb.RegisterRequest, call: Call) -> pb.RegisterResponse:
        async def invited() -> Permit:
            invitation = self.games.invitations.read(request.invitation)
            return await permit_of(
                self.games.invitations.events, self.base.registration, invitation
            )

        person = await self.base.registration.register(
            request.name,
            request.token,
            request.token_label,
            call.address,
            request.code,
            invited if request.invitation else None,
        )
        if not (await self.base.accounts.get(person)).time_zone:
            await self.base.profiles.update(person, zone=await self._first_zone(request) or None)
        return pb.RegisterResponse(account=await self.welcome(person, call))

    async def check_code(
        self, request: pb.CheckRegistrationCodeRequest, call: Call
    ) -> pb.CheckRegistrationCodeResponse:
        await self.base.registration.require_code(request.code, call.address)
        return pb.CheckRegistrationCodeResponse()

    async def get(self, _: pb.GetAccountRequest, call: Call) -> pb.GetAccountResponse:
        account, scope = await self._with_clocks(call), scope_message(call.caller.scope)
        recovery = None if scope else await self._recovery(call)
        return pb.GetAccountResponse(account=account, scope=scope, recovery=recovery)

    async def update(
        self, request: pb.UpdateAccountRequest, call: Call
    ) -> pb.UpdateAccountResponse:
        is_bot = request.is_bot if request.HasField("is_bot") else None
        zone = request.time_zone if request.HasField("time_zone") else None
        language = request.language if request.HasField("language") else None
        # Before the name is changed: a refusal changes nothing.
        zone, language = zone and read_zone(zone), language and read_language(language)
        about = None
        if request.HasField("about"):
            was_bot = (await self.base.accounts.get(call.person)).is_bot
            about = read_about(request.about, is_bot=was_bot if is_bot is None else is_bot)
        if request.HasField("name"):
            await self.base.registration.rename(call.person, request.name)
        await self.base.profiles.update(call.person, is_bot, zone, language, about)
        if is_bot is False:
            await self.base.presence.forget(call.person)
        if language is not None:
            languages.follow_choice(language)
        return pb.UpdateAccountResponse(account=await self._with_clocks(call))

    async def set_vacation(
        self, request: pb.SetVacationRequest, call: Call
    ) -> pb.SetVacationResponse:
        await self.games.vacations.set_vacation(
            call.person, request.days, first_day=request.first_day
        )
        return pb.SetVacationResponse(account=await self._with_clocks(call))

    async def delete(
        self, request: pb.DeleteAccountRequest, call: Call
    ) -> pb.DeleteAccountResponse:
        await self.closing.delete(call.person, request.name)
        return pb.DeleteAccountResponse()

    async def create_login_code(
        self, _: pb.CreateLoginCodeRequest, call: Call
    ) -> pb.CreateLoginCodeResponse:
        code, expires = await self.base.logins.code_for_another_device(call.person)
        name = (await self.base.accounts.recent(call.person)).name
        return pb.CreateLoginCodeResponse(
            code=code,
            expire_time=timestamp(expires),
            url=self.links.login(name, code),
            command=self.links.login_command(name, code),
        )

    async def send_login_code(
        self, request: pb.SendLoginCodeRequest, call: Call
    ) -> pb.SendLoginCodeResponse:
        await self.mailed_logins.send_code(request.name, request.request_id, call.address)
        return pb.SendLoginCodeResponse()

    async def log_in(self, request: pb.LogInRequest, call: Call) -> pb.LogInResponse:
        new = new_token(request.token, request.token_label, self.base.store.clock())
        person = await self.mailed_logins.log_in(request.name, request.code, new, call.address)
        return pb.LogInResponse(account=await self.welcome(person, call))

    async def welcome(self, person: Person, call: Call) -> pb.Account:
        """For a device that has just registered or logged in."""
        await note_device_language(self.base.accounts, person, call.accept_language)
        return self._message(person, await self.base.accounts.get(person))

    async def _recovery(self, call: Call) -> pb.Recovery:
        account = await self.base.accounts.recent(call.person)
        return pb.Recovery(
            by_mail=self.mailed_logins.reach(account),
            passkeys=sum(map(self.passkeys.works, account.passkeys)),
            other_devices=other_devices(account, call.caller),
        )

    async def _first_zone(self, request: pb.RegisterRequest) -> str:
        """The device's, or else the inviter's."""
        if request.time_zone in zones():
            return request.time_zone
        with suppress(Refusal):
            if request.invitation:
                invitation = self.games.invitations.read(request.invitation)
                game = (await self.base.events.load(invitation.game_id)).game
                if invitation.seats(game):
                    return (await self.base.accounts.get(game.setup.creator)).time_zone
        return ""

    async def _with_clocks(self, call: Call) -> pb.Account:
        """A token for one game learns of no other."""
        account = await self.base.accounts.get(call.person)
        message, only = self._message(call.person, account), call.caller.only_game
        clocks = await self.games.running_clocks.of(call.person, account)
        message.running_clocks.extend(each for each in clocks if only in ("", each.game_id))
        return message

    def _message(self, person: Person, account: Account) -> pb.Account:
        booked = booked_vacation(account, self.base.store.clock())
        return pb.Account(
            id=person.account,
            name=account.name,
            is_bot=account.is_bot,
            about=account.about,
            time_zone=account.time_zone,
            language=account.language,
            away_until=timestamp(self.base.profiles.profile(account).away_until),
            vacation_days_left=self.games.vacations.days_left(account),
            booked_vacation=booked
            and pb.BookedVacation(
                first_day=booked.first_day,
                start_time=timestamp(booked.start),
                end_time=timestamp(booked.end),
            ),
        )
