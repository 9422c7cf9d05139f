"""Games: creating, joining, playing, watching, listing, replaying, forking, importing and chat.

Every change goes through `commands.Commands`. A feature that reacts to a game's events declares a
subscription, and needs no edit here. Start reading at `play.py`.

Other packages import only what is named here.
"""

from arboretum_server.games.chat.messages import Chat, Chats, unblocked
from arboretum_server.games.chat.notes import Notes
from arboretum_server.games.chat.repository import ChatCursor, ChatStore, Message
from arboretum_server.games.clocks.jobs import CLOCK, VACATION, clock_jobs
from arboretum_server.games.clocks.pauses import LONGEST_BLOCK, ClockPauses, mail_block
from arboretum_server.games.clocks.repair import ClockRepair
from arboretum_server.games.clocks.timeouts import Timeouts
from arboretum_server.games.commands import Commands, Subscription
from arboretum_server.games.endings import Endings
from arboretum_server.games.hint_marks import HintMarks
from arboretum_server.games.index_checks import GameIndexes, check_list
from arboretum_server.games.indexes import Indexes
from arboretum_server.games.listing import GameLists, Page, Query, Shelf
from arboretum_server.games.looking import GameQuestions
from arboretum_server.games.needs.overview import LeagueInvitation, Overviews
from arboretum_server.games.needs.seen import SeenCommands, SeenMarks
from arboretum_server.games.outcomes import (
    ALL_TIME,
    PLAYED_HERE,
    GameFilter,
    Outcome,
    counted_seats,
    lone_seats,
    outcome_for,
)
from arboretum_server.games.play import Move, Submission
from arboretum_server.games.replays.fork import Fork, Forks, Taker
from arboretum_server.games.replays.frames import (
    USUAL,
    WHOLE_GAME_COST,
    Replays,
    Viewpoint,
    end_of_turn,
    ends_of,
    viewers_of_past,
)
from arboretum_server.games.replays.links import ReplayLinks, mailed_secret
from arboretum_server.games.replays.public import PublicFilter, PublicGames
from arboretum_server.games.replays.records import Records, TurnComments
from arboretum_server.games.scoring import score_for
from arboretum_server.games.starting.blocking import BlockCommands
from arboretum_server.games.starting.consent import Answer, Consent
from arboretum_server.games.starting.create import GameOptions
from arboretum_server.games.starting.expiry import expiry_jobs
from arboretum_server.games.starting.invitations import Invitation, Invitations, permit_of
from arboretum_server.games.starting.offline import with_offline_bots
from arboretum_server.games.starting.pairings import Pairings
from arboretum_server.games.starting.seating import Seating
from arboretum_server.games.watch import Forgotten, Heartbeat, NeedsChanged, StreamOptions, Watchers
from arboretum_server.games.weekends import zone_of
from arboretum_server.games.wiring import GameHooks, Games
