"""The example mods. `server.py --mod NAME` loads one; docs/mods.md explains them."""
