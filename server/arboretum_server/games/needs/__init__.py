"""What needs a player: the turns and answers that they owe, and what they have yet to see."""
