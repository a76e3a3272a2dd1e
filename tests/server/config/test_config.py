"""A config gives the rules that it names, however it was saved, or an error that says why not."""

import re
import shutil
import sys
import tomllib
import unicodedata
from pathlib import Path

import pytest

import server
from game.maps.layout import MapError
from game.maps.loader import DEFAULT_MAP, rotation_maps, shipped_maps
from game.rules.tuning import load_tuning
from game.server.app.bootstrap import make_core
from game.server.commands import COMMANDS
from game.server.config.file import MAX_CONFIG_BYTES, read_config
from game.server.config.options import Config, ServerTable, example_config
from game.server.config.overrides import final_tuning
from game.util.validation import DataError

ROOT = Path(__file__).parents[3]
DUEL = ROOT / "tests/e2e/duel.tmx"
SAMPLE = Path(__file__).with_name("config_v1.toml").read_text(encoding="utf-8")


@pytest.fixture
def read(tmp_path):
    def read(content):
        file = tmp_path / "party.toml"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_config(str(file))

    return read


def meaning(config):
    return config.server, final_tuning(config, [])


def with_flags(monkeypatch, *flags):
    monkeypatch.setattr(sys, "argv", ["server.py", *map(str, flags)])
    return server.make_config(server.parse_arguments())


def test_the_shipped_config_names_every_setting_and_equals_the_defaults(read):
    text = example_config()
    assert meaning(read(text)) == meaning(read("")) == (ServerTable(), load_tuning())
    commented_out = {"seed", "snapshot_hz", "input_hz", "score_limit"}
    assert {*tomllib.loads(text)["server"], *commented_out} == set(ServerTable._fields)


def test_the_lines_that_the_shipped_config_comments_out_work(read):
    table, tuning = meaning(read(re.sub(r"(?m)^# (\[weapons|[\w.]+ = )", r"\1", example_config())))
    assert (table.seed, table.input_hz, tuning.weapons[1].magazine) == (1, 60, 40)


def test_the_manuals_example_works_and_it_lists_every_command(read, tmp_path):
    page = (ROOT / "docs/server.md").read_text(encoding="utf-8")
    (tmp_path / "maps").mkdir()
    shutil.copy(DUEL, tmp_path / "maps/attic.tmx")
    core = make_core(read(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1]))
    assert (core.maps[1].name, core.world.level.tuning.match.seconds) == ("attic", 180)
    table = page.split("\n## Commands\n")[1].split("\n## ")[0]
    assert set(re.findall(r"`([a-z]+)", table)) >= set(COMMANDS)


def test_the_whole_tuning_file_is_a_config(read):
    text = (ROOT / "assets/tuning.toml").read_text(encoding="utf-8")
    assert meaning(read(text))[1] == load_tuning()


def test_a_version_1_config_reaches_the_core_and_changes_only_what_it_names(read):
    core, usual = make_core(read(SAMPLE)), load_tuning()
    settings, tuning = core.settings, core.world.level.tuning
    assert (settings.name, settings.password, settings.seed) == ("Café Zoë", "Sésame", 7)
    assert (settings.bot_skill, settings.snapshot_ticks, settings.max_players) == ("hard", 2, 12)
    assert (len(core.world.players), core.world.match.is_held) == (3, True)
    assert tuning.match == usual.match._replace(seconds=120.5)
    assert tuning.player == usual.player._replace(health=150)
    rifle = usual.weapons[1]
    primary = rifle.primary._replace(damage=16)
    assert tuning.weapons[1] == rifle._replace(magazine=40, primary=primary, sights=None)
    assert all(choice.level.tuning is tuning for choice in core.maps)


def in_capitals(text):
    keys = re.sub(r"(?m)^[\w.\[\]]+", lambda key: key[0].upper().replace("_", "-"), text)
    return re.sub("foundry|turret|hard", lambda value: value[0].title(), keys)


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.replace("\n", "\r\n"),
        SAMPLE.replace("\n", "\r"),
        SAMPLE.replace("\n", "\r\n").encode("utf-16"),
        ("\ufeff" + SAMPLE).encode("utf-16-be"),
        unicodedata.normalize("NFD", SAMPLE),
        in_capitals(SAMPLE),
        SAMPLE.replace("Café ", "Café\u200d\xa0"),
        SAMPLE.replace("[weapons.rifle]", '[[weapons]]\nname = "Rifle"'),
        SAMPLE.replace('["foundry"]', '"foundry"').replace("version = 1", ""),
    ],
    ids=["bom", "crlf", "cr", "utf-16", "utf-16-be", "nfd", "capitals", "nbsp", "rows", "one-map"],
)
def test_a_config_as_editors_save_it_means_the_same(read, saved):
    assert meaning(read(saved)) == meaning(read(SAMPLE))


FAULTS = [
    ("[server]\nmax_player = 3", "unknown key 'max_player'. Did you mean 'max_players'?"),
    ("[sever]", "'sever'. Did you mean 'server'?"),
    ("port = 1", "'port' belongs under a line that says [server]"),
    ("server = 3", "server must be a table"),
    ("[server]\nport = 70000", "server.port must be from 0 to 65535"),
    ("[server]\nbots = '3'", "server.bots must be a whole number"),
    ("[server]\nbot_skill = 'hrad'", "normal, hard, not 'hrad'. Did you mean 'hard'?"),
    ("[server]\ninput_hz = 50", "server.input_hz must be one of 60, 30"),
    ("[server]\nmaps = ['fondry']", "Did you mean 'foundry'?"),
    ("[server]\nmods = ['instagb']", "Did you mean 'instagib'?"),
    ("[server]\nmatch_seconds = 5", "'seconds' under [match]"),
    ("[server]\nport = 1\nPort = 2", "'server.port' is given twice"),
    ("[server]\nhold = True", "in small letters"),
    ("[server]\nname = \u201cAttic\u201d", "straight quotes"),
    ("[server]\nname = Attic\n", "line 2"),
    ('[server]\nmaps = ["C:\\Users\\a.tmx"]', "forward slashes"),
    ('[server]\nresults = "out\\new.jsonl"', "forward slashes"),
    ("[match]\nseconds = 1,5", "no comma"),
    ("[match]\nseconds = nan", "match.seconds must be a number"),
    ("[player]\nhelth = 5", "player has an unknown key 'helth'. Did you mean 'health'?"),
    ("[weapons.rifel]\nmagazine = 5", "Did you mean 'rifle'?"),
    ("[weapons.rifle]\nprimary.damage = -1", "weapons.rifle.primary.damage must be from 0"),
    ("[weapons.rifle]\nprimary.shot = 'hitscn'", "Did you mean 'hitscan'?"),
    ("[weapons.rifle]\nname = 'pistol'", "cannot rename"),
    ("[weapons]\nrifle = 3", "such as [weapons.rifle]"),
    ("version = 2", "newer Hindsight"),
    ("[server]\nname = 'Café'".encode("cp1252"), "line 2 is not UTF-8"),
    ("[server]".encode("utf-16-le"), "save the file as UTF-8"),
    ("a = " + "[" * 5000, "nests more than 8 deep"),
    ("a." * 50 + "a = 1", "nests more than 8 deep"),
    ("[server]\nport = 0x" + "f" * 5000, "server.port has more than 100 digits"),
    ("[server]\nname = 'a" + "\u0301\u0316" * 50_000 + "'", "name has more than 4096 characters"),
    ("[[weapons]]\nname = 'rifle'\n" * 9000, "there are 9000 weapons"),
    ("[server]\nmaps = [" + "1," * 9000 + "]", "server.maps must be of length 0 to 64"),
    ("#" * (MAX_CONFIG_BYTES + 1), "at most 256 KiB"),
]


@pytest.mark.parametrize(("text", "cause"), FAULTS, ids=[cause for _, cause in FAULTS])
def test_a_fault_names_the_file_and_the_cause(read, text, cause):
    with pytest.raises(DataError, match=r"party\.toml: .*" + re.escape(cause)):
        meaning(read(text))


def test_paths_start_from_the_configs_folder(read, tmp_path):
    (tmp_path / "maps").mkdir()
    shutil.copy(DUEL, tmp_path / "maps/grenier é.tmx")
    config = read("[server]\nmaps = ['maps\\grenier é.tmx']\nresults = 'out/r.jsonl'")
    assert Path(config.server.results) == tmp_path / "out/r.jsonl"
    assert make_core(config).maps[0].name == "grenier é"


def test_flags_override_the_config_and_leave_the_rest(read, monkeypatch):
    file = read(SAMPLE).source
    flags = ("--bots", 0, "--password", "", "--map", DUEL, "--match-seconds", 9, "--no-announce")
    table, tuning = meaning(with_flags(monkeypatch, "--config", file, *flags))
    changed = {"bots": 0, "password": "", "maps": (str(DUEL),), "announce": False}
    assert table == read(SAMPLE).server._replace(**changed)
    assert (tuning.match.seconds, tuning.player.health) == (9, 150)
    with pytest.raises(DataError, match=r"server\.bots in .*toml, 3, is more than --max-players 2"):
        with_flags(monkeypatch, "--config", file, "--max-players", 2)


def test_a_config_can_tune_a_mods_weapon_and_a_map_can_hold_it(read, tmp_path):
    (tmp_path / "zap.py").write_text(
        'WEAPONS = [dict(name="zap", look="rifle", sound="rifle", magazine=1, reserve=1, '
        "reload_seconds=1, switch_seconds=1, primary=dict(damage=1, cooldown_seconds=1, range=5))]"
    )
    (tmp_path / "zap.tmx").write_text(DUEL.read_text().replace("rifle", "zap"))
    core = make_core(read("[server]\nmods='zap.py'\nmaps='zap.tmx'\n[weapons.zap]\nmagazine=9"))
    assert core.world.level.tuning.weapons[-1][:4] == ("zap", "rifle", "rifle", 9)


def core_with(*maps, **config):
    return make_core(Config(ServerTable(maps=tuple(map(str, maps))), **config))


def test_with_no_map_given_the_shipped_ones_rotate_from_the_default():
    rotation = [choice.name for choice in core_with().maps if choice.is_in_rotation]
    assert (rotation[0], sorted(rotation)) == (DEFAULT_MAP, rotation_maps())


def test_the_first_map_has_room_for_the_bots_and_one_person():
    core = make_core(Config(ServerTable(bots=15)))
    assert core.world.level is core.maps[0].level and not core.maps[0].misfit(16)


def test_given_maps_are_the_rotation_and_every_shipped_map_is_there_on_command():
    core = core_with(DUEL, "Foundry")
    assert [choice.name for choice in core.maps if choice.is_in_rotation] == ["duel", "foundry"]
    for name in shipped_maps():
        assert core.command(f"map {name}") == f"Changed to {name}."


def test_a_bad_map_anywhere_in_the_rotation_is_refused_at_the_start(tmp_path):
    (tmp_path / "late.tmx").write_text(DUEL.read_text().replace("rifle", "laser"))
    with pytest.raises(MapError, match=r"late\.tmx.*laser"):
        core_with(DUEL, tmp_path / "late.tmx")
    with pytest.raises(MapError, match="already called 'DUEL'"):
        core_with(DUEL, shutil.copy(DUEL, tmp_path / "DUEL.tmx"))
    with pytest.raises(MapError, match="at most 64 maps"):
        core_with(*(shutil.copy(DUEL, tmp_path / f"{number}.tmx") for number in range(64)))


def test_a_shipped_map_that_giants_do_not_fit_is_left_out_unless_it_was_asked_for(tmp_path):
    hall = DUEL.read_text().replace('x="48"', 'x="96"').replace('x="208"', 'x="160"')
    (tmp_path / "hall.tmx").write_text(hall)
    giants = {"player": {"radius": 2}}
    core = core_with(tmp_path / "hall.tmx", tuning=giants)
    assert any("foundry does not suit these rules" in line for line in core.clients.log)
    with pytest.raises(MapError, match="foundry"):
        core_with("foundry", tuning=giants)


@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "[[{}]]", "x = {{{} = 1}}"])
@pytest.mark.parametrize("part", ["a", " a\t", "'.'", '"\\""', '""'])
def test_a_key_of_many_parts_is_refused_before_it_is_parsed(read, monkeypatch, form, part):
    monkeypatch.delattr(tomllib, "loads")
    with pytest.raises(DataError, match="line 2 has a key that nests more than 8 deep"):
        read("# A party\n" + form.format(".".join([part] * 30_000)))


def test_dots_in_a_comment_or_a_name_are_no_key(read):
    assert read(f"# {'.' * 500}\n[server]\nname = '{'.' * 48}'").server.name == "." * 48
