"""Every message, defined once, with its ranges. Both sides read and write through these files."""

PROTOCOL_VERSION = 1
DEFAULT_PORT = 7777
