"""Sound: synthesised at start-up, chosen by `cues.py` and mixed by `speaker.py`."""
