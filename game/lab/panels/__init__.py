"""The parts of the lab's window. Each draws into a box, from a `Lab`."""
