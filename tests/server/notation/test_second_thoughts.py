"""A sentence under the move that names no card, pile or place, and may still take it back."""

import pytest

from tests.server.notation.mailed import NOTHING, played

MOVE = "draw deck, draw pile 1"
SECOND_THOUGHTS = """
Hold your horses, I need another look.
On second glance that's daft.
Hmm, don't.
Forget I said anything.
Pretend you didn't see that.
Nope, changed it.
Please wait for my next mail before doing this.
Do not play this.
Let me get back to you on that.
But leave it for now.
Not yet though!
Ugh, no, bad idea.
I take it all back.
Sent too soon, sorry.
Hit send by accident!
Stand by, rethinking.
Wrong game, sorry!
That's for the other game.
Though I'm not sure.
Unless you think that's silly.
Is this a mistake?
Would that be OK?
What would happen then?
Only joking
Strike the last bit.
Skip the second part.
Just the first half please.
Without the pile.
But in the opposite order.
Belay that.
Abort!
Erm, hang about.
Actually no
Actually, hmm.
I'd better not.
I don't want that after all.
Disregard.
I'll decide tomorrow.
(draft, not final)
Scrub all of that, new mail coming.
That's a draft.
Put that on hold.
Let's not.
Or not.
Kidding!
Tell me first whether it's allowed.
I'm having doubts.
Nah, I'll think again.
Please don't act on this
"""
CHAT = """
Good luck!
That was a sneaky move of yours.
I don't know how you do it.
Can't wait for Saturday.
Sorry it took so long, the kids were ill.
Not my best game, is it?
It's raining again here.
No pressure!
See you at the club on Tuesday if you're coming.
Hope that works out for me.
That should do it.
I'm not doing well, am I.
How is your mum?
Your turn.
Don't get too comfortable.
Let me know when you're free for lunch.
I won't be around tomorrow.
This is fun!
I never get good cards.
We'll see how that goes.
PS happy birthday!
PS did you get my parcel?
Think I'm losing this one.
Wait till you see my arboretum.
Take that!
No idea what I'm doing.
Sorry for the wait.
I'll be away next week but should have wifi.
Not bad, eh?
Let's see what you do with that.
"""


@pytest.mark.parametrize("sentence", SECOND_THOUGHTS.strip().splitlines())
def test_a_second_thought_plays_nothing(sentence):
    assert played(f"{MOVE}\n\n{sentence}\n\nAna") == NOTHING


@pytest.mark.parametrize("sentence", CHAT.strip().splitlines())
def test_chat_is_let_be(sentence):
    assert played(f"{MOVE}\n\n{sentence}\n\nAna") == MOVE
