"""Telling players of their games. `notices` says who is told what, and `dispatch` delivers it.

Each channel has its folder, and `channels` holds a player's preferences.

Other packages import only what is named here.
"""

from arboretum_server.notifications.channels import Channels, relies_on_mail, route_of
from arboretum_server.notifications.checks import STORED
from arboretum_server.notifications.deliveries import Deliveries
from arboretum_server.notifications.description import Description, Descriptions
from arboretum_server.notifications.dispatch import Message
from arboretum_server.notifications.failures import (
    BadSetting,
    DeliveryError,
    Failures,
    cause,
    recalled,
)
from arboretum_server.notifications.mail import bounces
from arboretum_server.notifications.mail.addresses import read_address, reply_address
from arboretum_server.notifications.mail.answering.answers import Addressed, Answer
from arboretum_server.notifications.mail.confirmations import Confirmations
from arboretum_server.notifications.mail.game_letters import GameLetters
from arboretum_server.notifications.mail.guests.guest_list import GuestList, guest_jobs
from arboretum_server.notifications.mail.guests.inviting import GuestInvitations
from arboretum_server.notifications.mail.logins import MailedLogins
from arboretum_server.notifications.mail.settings import MailSettings, read_settings, takes_replies
from arboretum_server.notifications.mail.tokens import MailTokens, Ticket
from arboretum_server.notifications.mail.transport import imap, smtp
from arboretum_server.notifications.mail.turn_links import TurnLinks, is_turn_token, move_id
from arboretum_server.notifications.mail.writing.blocks import (
    Block,
    Code,
    Headline,
    Link,
    Quote,
    Small,
)
from arboretum_server.notifications.mail.writing.body import Remark, as_reminder
from arboretum_server.notifications.mail.writing.letters import Bare, Letter
from arboretum_server.notifications.notices import (
    CHANNELS,
    HOOK,
    MAIL,
    PUSH,
    Kind,
    notice_jobs,
    notices_for,
)
from arboretum_server.notifications.push.delivery import PushChannel
from arboretum_server.notifications.webhooks.delivery import WebhookChannel, iso_time
from arboretum_server.notifications.webhooks.payloads import Post, Style
from arboretum_server.notifications.wiring import Notifications
