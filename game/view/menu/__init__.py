"""Everything in the window that is not the match. `flow.py` says what follows what."""
