"""What is said of an invitation where only the operator's codes admit new players.

It is said whoever is invited, so that it tells nobody whether an address has an account.
"""

from arboretum.text.language import phrase

FOR_INVITER = phrase(
    "This server admits new players only with a code from whoever runs it. Somebody who has no "
    "account needs one before they can accept."
)
FOR_GUEST = phrase(
    "This server admits new players only with a code from whoever runs it. If you have no account "
    "here, ask for a code and register with it. Then accept by this email's link, or confirm this "
    "address on your account and reply."
)
