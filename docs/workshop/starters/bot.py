"""Your own bot. It sees what a player sees, and answers with what a player could press."""

from game.bots.own import Action, Me


def play(me: Me) -> Action:
    """The game calls this 60 times a second. Look at `me`, and say what to do."""
    # Your code goes here, in place of the next line, which does nothing.
    return Action()
