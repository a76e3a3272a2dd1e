"""Starts the two real programs, on loopback only, and makes sure that they end."""

import contextlib
import json
import os
import re
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).parents[2]
PATIENCE_SECONDS = 60


@contextlib.contextmanager
def running(script, *arguments, env=None):
    with subprocess.Popen(
        [sys.executable, str(ROOT / script), *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        env={**os.environ, **(env or {})},
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def server(*arguments, env=None):
    """Yield the process and its address."""
    with running("server.py", "--bind", "127.0.0.1", "--port", 0, *arguments, env=env) as process:
        line = process.stdout.readline()
        assert line, process.stderr.read()
        yield process, re.search(r"127\.0\.0\.1:\d+", line).group()


def finish(process):
    """Wait for the end. Return the exit code, the output and the errors."""
    output, errors = process.communicate(timeout=PATIENCE_SECONDS)
    return process.returncode, output, errors


def run(script, *arguments):
    with running(script, *arguments) as process:
        return finish(process)


def get_status(address):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"http://{address}/status", timeout=PATIENCE_SECONDS) as response:
        return json.load(response)


def wait_for_status(address, condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition(status := get_status(address)):
        assert time.monotonic() < deadline, status
        time.sleep(0.05)
    return status
