"""The figures that `client.py --json` prints at the end."""

from game.client.claims import PendingClaims
from game.protocol.snapshot import Snapshot
from game.rules.records import PlayerData


def make_report(
    snapshot: Snapshot, claims: PendingClaims, corrections: int, transport: str, has_joined: bool
) -> dict[str, object]:
    """The scores are those of the current match. The rest count from joining."""
    own = snapshot.roster.get(snapshot.pawn.player_id, PlayerData("", 0))
    return {
        "player_id": own.player_id,
        "nickname": own.nickname,
        "kills": own.kills,
        "deaths": own.deaths,
        "rtt_ms": own.ping_ms,
        "shots": claims.shots,
        "hits_claimed": claims.hits_claimed,
        "hits_confirmed": claims.hits_confirmed,
        "rejections": {verdict.title: count for verdict, count in claims.rejections.items()},
        "corrections": corrections,
        "transport": transport,
        "state": snapshot.match.state.name.title() if has_joined else None,
        "players": [data._asdict() for data in snapshot.roster.values()],
    }
