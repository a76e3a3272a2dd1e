from tests.view.conftest import fresh_pygame, written  # noqa: F401
