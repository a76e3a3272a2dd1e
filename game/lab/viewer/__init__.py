"""The replay viewer: `client.py --replay FILE`, and Replays in the menu."""
