"""The benchmark of how arenas play must notice one that plays badly."""

from PIL import Image

from tests.bench import arenas
from tests.maps.drawing import save, thing, things


def test_an_arena_whose_players_never_leave_one_room_has_three_dead_quarters(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # The map's path is part of the seed, so it must not vary.
    walls = (
        thing("wall", x=80, y=0, width=120, height=200),
        thing("wall", x=0, y=80, width=80, height=120),
    )
    spawns = thing("spawn", x=20, y=20), thing("spawn", x=60, y=60)
    save(tmp_path / "cell.tmx", things(*walls, *spawns), spawn="", width=20, height=20)
    result = arenas.run(["cell.tmx"], seconds=8, pictures=tmp_path)
    report = result["arenas"]["cell"]
    assert report["time_by_quarter"] == report["deaths_by_quarter"] == [1, 0, 0, 0]
    assert report["dead_quarters"] == ["north-east", "south-west", "south-east"]
    assert all(match["kills"] > 0 for match in report["matches"])
    assert "north-east, south-west, south-east" in arenas.describe(result)
    assert (255, 0, 0) in {color for _, color in Image.open(tmp_path / "cell.png").getcolors(99999)}
