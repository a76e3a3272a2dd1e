"""Everything drawn over the arena. `hud.py` decides what shows when."""
