"""Every call of the API, with its handler and who may make it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from google.protobuf import descriptor_pool
from google.protobuf.descriptor import MethodDescriptor

from arboretum_server.access.calls import Access
from arboretum_server.api.calls import Call
from arboretum_server.api.handlers.accounts import AccountHandlers
from arboretum_server.api.handlers.chat import ChatHandlers
from arboretum_server.api.handlers.games import GameHandlers
from arboretum_server.api.handlers.invitations import InvitationHandlers
from arboretum_server.api.handlers.looking import QuestionHandlers
from arboretum_server.api.handlers.notices import NoticeHandlers
from arboretum_server.api.handlers.passkeys import PasskeyHandlers
from arboretum_server.api.handlers.privacy import PrivacyHandlers
from arboretum_server.api.handlers.replays import ReplayHandlers
from arboretum_server.api.handlers.reviews import ReviewHandlers
from arboretum_server.api.handlers.server import ServerHandlers
from arboretum_server.api.handlers.sharing import SharingHandlers
from arboretum_server.api.handlers.tokens import TokenHandlers


class Row(NamedTuple):
    name: str
    handler: Callable[[Any, Call], Any]
    """Takes the request. It gives the response, or yields a stream of them."""
    access: Access

    @property
    def method(self) -> MethodDescriptor:
        method: MethodDescriptor = descriptor_pool.Default().FindMethodByName(
            f"arboretum.v1.{self.name}"
        )
        return method


def table(
    accounts: AccountHandlers,
    tokens: TokenHandlers,
    passkeys: PasskeyHandlers,
    games: GameHandlers,
    looking: QuestionHandlers,
    invitations: InvitationHandlers,
    chat: ChatHandlers,
    notices: NoticeHandlers,
    privacy: PrivacyHandlers,
    replays: ReplayHandlers,
    sharing: SharingHandlers,
    reviews: ReviewHandlers,
    server: ServerHandlers,
) -> list[Row]:
    return [
        Row("AccountService.Register", accounts.register, Access.ANYONE),
        Row("AccountService.CheckRegistrationCode", accounts.check_code, Access.ANYONE),
        Row("AccountService.LogIn", accounts.log_in, Access.ALWAYS),
        Row("AccountService.SendLoginCode", accounts.send_login_code, Access.ANYONE),
        Row("AccountService.GetAccount", accounts.get, Access.READ_OWN),
        Row("AccountService.UpdateAccount", accounts.update, Access.OWNER),
        Row("AccountService.SetVacation", accounts.set_vacation, Access.OWNER),
        Row("AccountService.DeleteAccount", accounts.delete, Access.OWNER),
        Row("AccountService.CreateLoginCode", accounts.create_login_code, Access.OWNER),
        Row("AccountService.CreateToken", tokens.create, Access.OWNER),
        Row("AccountService.ListTokens", tokens.list, Access.OWNER),
        Row("AccountService.RevokeToken", tokens.revoke, Access.OWNER),
        Row("AccountService.RenameToken", tokens.rename, Access.OWNER),
        Row("PasskeyService.BeginPasskey", passkeys.begin, Access.OWNER),
        Row("PasskeyService.AddPasskey", passkeys.add, Access.OWNER),
        Row("PasskeyService.BeginPasskeyLogin", passkeys.begin_login, Access.ANYONE),
        Row("PasskeyService.LogInWithPasskey", passkeys.log_in, Access.ANYONE),
        Row("PasskeyService.ListPasskeys", passkeys.list, Access.OWNER),
        Row("PasskeyService.RenamePasskey", passkeys.rename, Access.OWNER),
        Row("PasskeyService.RemovePasskey", passkeys.remove, Access.OWNER),
        Row("GameService.CreateGame", games.create, Access.CREATE),
        Row("GameService.JoinGame", games.join, Access.PLAY),
        Row("GameService.Rematch", games.rematch, Access.CREATE),
        Row("GameService.ListGames", games.list, Access.READ_OWN),
        Row("GameService.GetGame", games.get, Access.READ),
        Row("GameService.Submit", games.submit, Access.PLAY),
        Row("GameService.Preview", games.preview, Access.READ),
        Row("GameService.ListPlacements", looking.placements, Access.READ),
        Row("GameService.DescribeGame", looking.describe, Access.READ),
        Row("GameService.Resign", games.resign, Access.PLAY),
        Row("GameService.CallOff", games.call_off, Access.PLAY),
        Row("GameService.TakeBack", games.take_back, Access.PLAY),
        Row("GameService.ClaimTimeout", games.claim, Access.PLAY),
        Row("GameService.GiveTime", games.give_time, Access.PLAY),
        Row("GameService.WatchGame", games.watch, Access.READ),
        Row("GameService.WatchGames", games.watch_all, Access.READ_OWN),
        Row("GameService.ScorePosition", games.score, Access.ANYONE),
        Row("InvitationService.GetInvitationLink", invitations.link, Access.PLAY),
        Row("InvitationService.GetInvitation", invitations.get, Access.ANYONE),
        Row("InvitationService.ListInvitedAddresses", invitations.addresses, Access.OWNER),
        Row("ChatService.SendMessage", chat.send, Access.PLAY),
        Row("ChatService.ListMessages", chat.list, Access.READ),
        Row("ChatService.MarkSeen", chat.mark_seen, Access.PLAY),
        Row("ChatService.SetNotes", chat.set_notes, Access.PLAY),
        Row("ChatService.GetNotes", chat.get_notes, Access.READ),
        Row("NoticeService.GetNotices", notices.get, Access.OWNER),
        Row("NoticeService.SetAddress", notices.set_address, Access.OWNER),
        Row("NoticeService.ConfirmAddress", notices.confirm, Access.OWNER),
        Row("NoticeService.SetWebhook", notices.set_webhook, Access.OWNER),
        Row("NoticeService.SetPush", notices.set_push, Access.OWNER),
        Row("NoticeService.SwitchNotices", notices.switch, Access.OWNER),
        Row("PrivacyService.GetPrivacy", privacy.get, Access.OWNER),
        Row("PrivacyService.Block", privacy.block, Access.OWNER),
        Row("PrivacyService.Unblock", privacy.unblock, Access.OWNER),
        Row("PrivacyService.SetInviters", privacy.set_inviters, Access.OWNER),
        Row("PrivacyService.DownloadData", privacy.download, Access.OWNER),
        Row("ReplayService.GetReplay", sharing.get_replay, Access.READ_OR_RECORD),
        Row("ReplayService.GetSharedReplay", sharing.get_shared_replay, Access.VISITOR),
        Row("ReplayService.GetReplayLink", sharing.get_link, Access.OWNER),
        Row("ReplayService.CreateReplayLink", sharing.create_link, Access.OWNER),
        Row("ReplayService.WithdrawReplayLink", sharing.withdraw_link, Access.OWNER),
        Row("ReplayService.GetFrame", replays.get_frame, Access.READ_OR_RECORD),
        Row("ReplayService.ListFrames", replays.list_frames, Access.READ_OR_RECORD),
        Row("ReplayService.ListEvents", replays.list_events, Access.READ_OR_RECORD),
        Row("ReplayService.ExportGame", replays.export, Access.READ),
        Row("ReplayService.ExportPublicGames", replays.export_public, Access.READ),
        Row("ReplayService.GetExamples", replays.get_examples, Access.READ_OR_RECORD),
        Row("ReplayService.ImportGame", replays.import_game, Access.CREATE),
        Row("ReplayService.DeleteImport", replays.delete_import, Access.OWNER),
        Row("ReplayService.ForkGame", replays.fork, Access.CREATE),
        Row("ReviewService.StartReview", reviews.start, Access.PLAY),
        Row("ReviewService.ListReviews", reviews.list, Access.READ),
        Row("ReviewService.GetDecision", reviews.decision, Access.READ),
        Row("ReviewService.JudgeMove", reviews.judge, Access.PLAY),
        Row("ReviewService.GetHint", reviews.hint, Access.PLAY),
        Row("ServerService.GetServer", server.get, Access.ALWAYS),
    ]
