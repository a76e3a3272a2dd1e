"""Defeating a cheat: a player gets one step for each tick of the server's clock."""

from typing import Any

BANK = 15  # the most credits that can be saved, and the most inputs that can wait


class Budget:
    """The server has one of these for each player."""

    def __init__(self) -> None:
        self.waiting: list[Any] = []  # inputs, oldest first
        self.credits = 0

    def receive(self, new_input: Any) -> None:
        """Called as each input arrives, which is as often as the client likes."""
        self.waiting.append(new_input)
        # Your code goes here.

    def tick(self) -> list[Any]:
        """Called 60 times a second. Return the inputs to apply now, oldest first."""
        # Your code goes here, in place of these lines, which apply all that has arrived.
        steps = self.waiting
        self.waiting = []
        return steps
