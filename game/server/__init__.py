"""The authority. core.py decides everything; shell.py gives it a clock and a network."""
