"""The netcode lab. experiment.py runs a scene with no window, and screen.py draws it."""
