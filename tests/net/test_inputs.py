from hypothesis import given
from hypothesis import strategies as st

from net.inputs import BANK_TICKS, InputQueue, Pacer


@given(st.lists(st.sampled_from([0, 0, 0, 1, 1, 2, 10, 40]), max_size=120))
def test_however_inputs_arrive_they_step_in_order_and_never_outrun_the_ticks(arrivals):
    queue, steps = InputQueue(first_number=7), []
    for ticks, count in enumerate(arrivals, start=1):
        for _ in range(count):
            queue.push(queue.next_number)
        steps += queue.take()
        assert ticks - BANK_TICKS <= len(steps) <= ticks
    applied = [number for number in steps if number is not None]
    assert applied == sorted(set(applied))
    assert queue.acknowledged >= max(applied, default=6)


def test_a_late_player_waits_for_the_length_of_the_bank_and_then_idles():
    queue = InputQueue(0)
    queue.push("first")
    assert queue.take() == ["first"]
    assert [queue.take() for _ in range(BANK_TICKS + 2)] == [[]] * BANK_TICKS + [[None]] * 2


def test_a_backlog_beyond_the_bank_is_dropped_and_acknowledged():
    queue = InputQueue(0)
    for number in range(100):
        queue.push(number)
    assert queue.take() == [100 - BANK_TICKS - 1]
    assert queue.acknowledged == 100 - BANK_TICKS - 1


def test_the_pacer_slows_a_client_that_is_ahead_and_ignores_a_short_stall():
    def speed(leads):
        pacer = Pacer()
        for lead in leads:
            pacer.report(lead)
        return pacer.speed

    assert speed([16] * 45) == 0.95 < speed([1] * 45) < 1 < speed([-1] * 45)
    assert speed([0] * 30 + list(range(0, -15, -1))) == 1
