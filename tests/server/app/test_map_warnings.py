"""What a server tells its host about the maps that it loads."""

from game.maps.tiled.lint import ART_LEFT_OUT
from game.server.app.bootstrap import make_core
from game.server.app.library import MAX_WARNINGS_LOGGED
from game.server.config.options import Config, ServerTable
from tests.maps.drawing import painted, save, thing, things


def log_of(*maps):
    return list(make_core(Config(server=ServerTable(maps=maps))).clients.log)


def test_the_shipped_maps_load_without_a_word():
    assert log_of() == []


def test_each_maps_warnings_are_logged_and_many_do_not_crowd_out_another_maps(tmp_path):
    noisy = save(tmp_path / "noisy.tmx", things(thing("helth") * 500))
    bare = save(tmp_path / "bare.tmx", painted({(3, 3): 1}, "Buildings"))
    *about_noisy, about_bare = log_of(noisy, bare)
    assert len(about_noisy) == MAX_WARNINGS_LOGGED // 2
    assert about_noisy[-1].endswith("'health' (490 more for this map; see --check-map)")
    assert about_bare.startswith(f"Warning: {bare}: the map has no walls")


def test_a_map_from_the_users_folder_gives_its_warnings_when_it_is_first_played(home):
    (home / "maps").mkdir(parents=True)
    save(home / "maps" / "attic.tmx", '<imagelayer><image source="gone.png"/></imagelayer>')
    server = make_core(Config())
    assert not server.clients.log
    server.command("map attic")
    server.command("map attic")
    (line,) = (line for line in server.clients.log if ART_LEFT_OUT in line)
    assert "image 'gone.png': cannot be read" in line
