"""Lag compensation: judge a shot against the world that the shooter was looking at."""

from game.rules.bodies import Bodies, blend_bodies
from net.rewind import Moment


def rewind(history: dict[int, Bodies], now: int, seen: Moment, limit: int) -> tuple[Bodies, Moment]:
    """Return the bodies to test a shot against, and the moment that they come from.

    history:  a dict from each recent tick, up to `now`, to where everyone was then
    seen:     what the shooter says was on their screen: a blend of the ticks seen.older and
              seen.newer, seen.fraction of the way from one to the other
    limit:    the most ticks that this shooter may look back
    """
    # Your code goes here, in place of the next line, which judges every shot in the present.
    return history[now], Moment(now, now, 0)
