"""Each named module has `seeds()`, and a `run(data)` that raises only if it has found a fault."""

from pathlib import Path

NAMES = ("config", "maps", "replays", "to_client", "to_server")
FINDINGS = Path(__file__).parent / "findings"
