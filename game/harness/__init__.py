"""A server and its clients in one process, on a virtual clock. harness.py is the way in."""
