"""From a Tiled file to an `Arena` that answers sight, ray and distance queries."""
