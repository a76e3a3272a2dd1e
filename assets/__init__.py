"""The data that ships with the game. Read it through `importlib.resources`."""
