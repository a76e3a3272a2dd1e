from tests.view.conftest import fresh_pygame, no_stage, played, written  # noqa: F401
