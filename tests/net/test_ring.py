import pytest
from hypothesis import given
from hypothesis import strategies as st

from net.ring import Ring, read_ring


@given(st.integers(1, 8), st.lists(st.integers(0, 20)))
def test_a_reader_gets_each_entry_once_or_the_newest_when_lapped(capacity, bursts):
    ring, cursor = Ring(capacity), 0
    for burst in bursts:
        written = [ring.written + n for n in range(burst)]
        for entry in written:
            ring.write(entry)
        entries, cursor = read_ring(ring, cursor)
        assert entries == written[-capacity:]


def test_entries_that_are_not_due_wait_for_a_later_read():
    ring = Ring(4)
    for tick in (10, 11, 15):
        ring.write(tick)
    assert read_ring(ring, 0, lambda tick: tick <= 12) == ([10, 11], 2)
    assert read_ring(ring, 2, lambda tick: tick <= 15) == ([15], 3)


def test_a_copy_that_resumes_after_a_gap_serves_nothing_stale():
    ring = Ring(4)
    ring.write("old")
    ring.resume_at(9)
    ring.write("new")
    assert read_ring(ring, 0) == (["new"], 10)
    with pytest.raises(IndexError):
        ring[8]


def test_a_ring_needs_a_slot():
    with pytest.raises(ValueError, match="at least one slot"):
        Ring(0)
