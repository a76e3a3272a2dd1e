"""The simulation. It does no I/O and reads no clock: inputs go in, state and events come out."""
