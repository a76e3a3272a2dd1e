"""The window: devices in, pictures and sound out. Nothing here can change how a match goes.

Read `app.py` first. It hands each `Scene` to `stage` (the arena), `hud` and `sound`.
"""
