"""What the two ends of a Socket.IO connection agree on.

A client joins with a Socket.IO connect. After that every message, in either direction, is the
event "m" with one binary argument, packed with msgpack into one WebSocket frame.
"""

import logging

import msgpack

NAMESPACE = "/"
MESSAGE_EVENT = "m"
# Room for Socket.IO's wrapping around a message. It needs about 30 bytes, more from JavaScript.
FRAMING_BYTES = 128

# The libraries describe every packet at INFO, which would swamp the program's own log.
library_log = logging.getLogger("net.transport.library")
library_log.setLevel(logging.ERROR)
library_log.addFilter(lambda record: record.msg != "packet queue is empty, aborting")  # a freeze


def message_bytes(argument: object) -> bytes | None:
    """Return the message in an event's argument, or None if the argument is not binary."""
    # This is how the official JavaScript client packs an ArrayBuffer or a Uint8Array.
    if isinstance(argument, msgpack.ExtType) and argument.code == 0:
        argument = argument.data
    return argument if isinstance(argument, bytes) else None
