"""Fuzz a parser with atheris: python -m tests.fuzz NAME [--seconds 300]

A finding is saved in tests/fuzz/findings, where the tests replay it from then on.
"""

import argparse
import importlib
import sys
import tempfile
from pathlib import Path

from tests.fuzz import FINDINGS, NAMES


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz", description=__doc__)
    parser.add_argument("name", choices=NAMES)
    parser.add_argument("--seconds", type=int, default=300)
    arguments = parser.parse_args()
    import atheris  # not among the test extras, as it has no wheels for Windows

    with atheris.instrument_imports(include=["game", "net"]):
        target = importlib.import_module(f"tests.fuzz.{arguments.name}")
    FINDINGS.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(target.seeds()):
            (Path(corpus) / str(number)).write_bytes(seed)
        flags = [
            f"-max_total_time={arguments.seconds}",
            f"-artifact_prefix={FINDINGS / arguments.name}-",
            "-timeout=20",
            "-max_len=32768",
            "-print_final_stats=1",
        ]
        atheris.Setup([sys.argv[0], corpus, *flags], target.run)
        atheris.Fuzz()


main()
