import random

import pytest

from net.clock import TickClock


def test_uneven_frames_still_give_sixty_evenly_spaced_ticks_a_second():
    clock, rng, now, ticks = TickClock(60, 0, 15), random.Random(0), 0.0, []
    while now < 10:
        ticks += clock.due(now, hurry=rng.random() < 0.3)
        now += rng.uniform(0.001, 0.05)
    assert ticks == pytest.approx([n / 60 for n in range(len(ticks))])
    assert len(ticks) == pytest.approx(600, abs=3)


def test_a_long_stall_is_given_up_beyond_the_catch_up_limit():
    clock = TickClock(60, 0, 15)
    assert len(clock.due(100)) == 15
    assert clock.due(100) == []


def test_only_one_tick_can_be_borrowed():
    clock = TickClock(10, 0, 15)
    clock.due(0)
    assert clock.due(0.01) == []
    assert clock.due(0.02, hurry=True) == [0.1]
    assert clock.due(0.03, hurry=True) == clock.due(0.15) == []
