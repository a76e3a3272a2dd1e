"""The arena and everything in it, drawn through the camera. `stage.py` gives the order."""
