"""Without atheris: each target on what it once found, and on its seeds with seeded damage."""

import importlib
import random

import pytest

from tests.fuzz import FINDINGS, NAMES


def damaged(seed, rng):
    at = rng.randrange(len(seed))
    return seed[:at] + rng.randbytes(rng.randrange(3)) + seed[at + rng.randrange(3) :]


@pytest.mark.parametrize("name", NAMES)
def test_a_parser_raises_nothing_but_its_own_refusal(name):
    target, rng = importlib.import_module(f"tests.fuzz.{name}"), random.Random(1)
    found, seeds = [path.read_bytes() for path in FINDINGS.glob(f"{name}-*")], target.seeds()
    assert seeds
    for data in (*found, *(damaged(rng.choice(seeds), rng) for _ in range(30))):
        target.run(data)
