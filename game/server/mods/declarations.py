"""Applies what mods declare, `WEAPONS`, `PICKUPS` and `GAME_MODE`, before anyone has joined.

The result is an ordinary level. A client is sent it as data, as it is sent any other, which is
how a stock client comes to predict and draw a weapon that it has never heard of.
"""

import json
from collections.abc import Collection, Sequence
from typing import Annotated, Any, NamedTuple

from game.authority.modes.base import GameMode
from game.authority.modes.catalogue import MODES
from game.authority.modes.team_deathmatch import TeamDeathmatch
from game.authority.shots import SHOT_TYPES
from game.maps.layout import HEALTH, Layout
from game.rules.modes import MAX_LABEL_LENGTH, MAX_LINE_LENGTH, MAX_SCORE
from game.rules.tuning import Tuning, Weapon, build_tuning
from game.rules.units import MAX_WEAPONS
from game.server.mods.loader import Mod
from game.util.suggestions import did_you_mean
from game.util.text import clean_name
from game.util.validation import Between, DataError, build, choice, must_be, unbuild


class _DeclaredMode(NamedTuple):
    title: Annotated[str, Between(1, MAX_LABEL_LENGTH)]
    goal: Annotated[str, Between(1, MAX_LINE_LENGTH)]
    teams: bool = False
    score_limit: Annotated[int, Between(0, MAX_SCORE)] = 0
    kill_points: Annotated[int, Between(0, 1000)] = 1


def modded_modes(mods: Sequence[Mod]) -> dict[str, type[GameMode]]:
    """Return the modes that can be played. A mod that declares one leaves only that one."""
    declaring = [mod for mod in mods if "GAME_MODE" in mod.names]
    if not declaring:
        return dict(MODES)
    mod = declaring[-1]
    if len(declaring) > 1:
        raise mod.error(
            "GAME_MODE", f"{declaring[0].name} is a mode too, and only one can be played"
        )
    try:
        declared = build(_DeclaredMode, mod.names["GAME_MODE"], "GAME_MODE")
    except ValueError as error:
        raise mod.error("GAME_MODE", error) from None
    attributes = {
        "name": (name := clean_name(mod.name.lower(), MAX_LABEL_LENGTH)),
        "title": declared.title,
        "goal": declared.goal,
        "usual_score_limit": declared.score_limit,
        "kill_points": declared.kill_points,
        "team_kill_points": declared.kill_points,
    }
    base = TeamDeathmatch if declared.teams else GameMode
    return {name: type("ModMode", (base,), attributes)}


def modded_tuning(tuning: Tuning, mods: Sequence[Mod]) -> Tuning:
    shot_types = known_shot_types(mods)
    for mod in mods:
        for index, row in enumerate(_declared(mod, "WEAPONS")):
            try:
                tuning = with_weapon(tuning, row, f"WEAPONS[{index}]", shot_types)
            except ValueError as error:
                raise mod.error("WEAPONS", error, index) from None
    return tuning


def modded_layout(layout: Layout, tuning: Tuning, mods: Sequence[Mod]) -> Layout:
    for mod in mods:
        if "PICKUPS" in mod.names:
            layout = _with_only(layout, tuning, mod)
    return layout


def known_shot_types(mods: Sequence[Mod]) -> list[str]:
    known = list(SHOT_TYPES)
    for mod in mods:
        for name in mod.shot_types:
            if name in known:
                raise mod.error("SHOT_TYPES", f"there is already a shot type called {name!r}")
            known.append(name)
    return known


def check_shot_types(weapon: Weapon, known: Collection[str]) -> None:
    """Raise `DataError` for a weapon that would fire nothing."""
    for mode in weapon.modes:
        if mode.shot not in known:
            raise DataError(
                f"the weapon {weapon.name!r} has an unknown shot type, {mode.shot!r}."
                f"{did_you_mean(mode.shot, known, or_list=True)} A mod adds one with SHOT_TYPES."
            )


def _declared(mod: Mod, name: str) -> Sequence[object]:
    value = mod.names.get(name, [])
    if not isinstance(value, list | tuple):
        raise mod.error(name, must_be(name, "a list", value))
    return value


def with_weapon(tuning: Tuning, row: object, where: str, shot_types: list[str]) -> Tuning:
    """Change the weapon that a row names, or add it. Raises `ValueError`."""
    if not isinstance(row, dict) or not isinstance(row.get("name"), str):
        raise must_be(where, 'a dict with a "name"', row)
    weapons, slot = list(tuning.weapons), tuning.slot_of(row["name"])
    if slot is not None:
        weapons[slot] = weapon = build(Weapon, merged(unbuild(weapons[slot]), row), where)
    elif len(weapons) < MAX_WEAPONS:
        weapons.append(weapon := build(Weapon, merged({}, row), where))
    else:
        raise ValueError(f"{where} is one too many: a game has at most {MAX_WEAPONS} weapons")
    if not json.dumps(unbuild(weapon), ensure_ascii=False).isprintable():
        raise ValueError(f"{where} has a zero-width joiner in a name, which older clients refuse")
    check_shot_types(weapon, shot_types)
    return build_tuning(unbuild(tuning._replace(weapons=tuple(weapons))))


def merged(old: Any, new: Any, depth: int = 3) -> Any:
    """Lay a table over another, key by key. `None` removes a key. A row is three tables deep."""
    if not isinstance(new, dict) or depth == 0:
        return new
    old = old if isinstance(old, dict) else {}
    changes = {str(key): merged(old.get(key), value, depth - 1) for key, value in new.items()}
    return {key: value for key, value in (old | changes).items() if value is not None}


def _with_only(layout: Layout, tuning: Tuning, mod: Mod) -> Layout:
    kept, kinds = _declared(mod, "PICKUPS"), [HEALTH, *(row.name for row in tuning.weapons)]
    for index, kind in enumerate(kept):
        try:
            choice("the pickup", kind, kinds)
        except ValueError as error:
            raise mod.error("PICKUPS", error, index) from None
    return layout._replace(pickups=tuple(spot for spot in layout.pickups if spot.kind in kept))
