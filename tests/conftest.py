import os

import pytest
from hypothesis import settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
os.environ["HINDSIGHT_INTERFACES"] = "127.0.0.1"  # discovery stays on this machine

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keep each test, and each program that it starts, out of the real user folders."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HINDSIGHT_HOME", str(folder))
    return folder
