"""Follows "Adding a field to a snapshot" in docs/protocol.md, on a copy of the source."""

import re
import textwrap
from pathlib import Path
from types import ModuleType

import pytest

from game.protocol import features, snapshot
from game.rules.records import PlayerData
from tests.protocol import page

STEPS = re.findall(r"(?s)```diff\n(.*?) *```", page.under("Adding a field to a snapshot"))


def patched(module, diffs):
    source = Path(module.__file__).read_text(encoding="utf-8")
    for diff in diffs:
        context, added = (line[1:] + "\n" for line in textwrap.dedent(diff).splitlines())
        assert source.count(context) == 1, f"{module.__name__} has no line {context!r}"
        if added not in source:  # A reader may have followed the steps already.
            source = source.replace(context, context + added)
    copy = ModuleType(module.__name__)
    exec(source, vars(copy))
    return copy


@pytest.fixture(scope="module")
def new():
    return patched(snapshot, STEPS[1:])


def snapshot_of(module, tick, alive):
    roster = {key: PlayerData("Ann", key, is_alive=key <= alive) for key in (1, 2, 3)}
    blank = module.SNAPSHOT.blank
    seen = blank.perception()._replace(roster=roster)
    link = blank.rates, blank.imposed, blank.readings
    return module.Snapshot.of(module.Header(tick, 0, 0), seen, {}, [], link)


def messages(module, named):
    """Three snapshots, in which two players are alive, then still two, and then one."""
    run = [module.SNAPSHOT.blank, *map(snapshot_of, [module] * 3, (1, 2, 3), (2, 2, 1))]
    return [module.encode_snapshot(0, run[at], run[at + 1], named) for at in range(3)]


def read(module, sent):
    run = [module.SNAPSHOT.blank]
    for message in sent:
        run.append(module.decode_snapshot(run[-1], message)[1])
    return run[1:]


def test_a_client_that_names_the_feature_is_sent_the_field(new):
    shared = patched(features, STEPS[:1]).shared_features(["alive_count"])
    assert [each.alive_count for each in read(new, messages(new, shared))] == [2, 2, 1]


def test_any_other_client_is_sent_the_same_bytes_as_before(new):
    assert messages(new, named=()) == messages(snapshot, named=())


def test_the_sections_that_were_there_keep_their_numbers(new):
    before = [name for name in snapshot.SNAPSHOT.fields if name != "alive_count"]
    assert list(new.SNAPSHOT.fields) == [*before, "alive_count"]
    assert new.Snapshot._fields == (*before, "alive_count")


def test_a_new_client_on_an_older_server_reads_the_blank(new):
    assert [each.alive_count for each in read(new, messages(snapshot, named=()))] == [0, 0, 0]
