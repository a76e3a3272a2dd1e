import random

import numpy as np
import pygame

from game.client.scene import Announcement, Cue, Footstep, StateChanged, WeaponHandled
from game.maps.layout import Material
from game.rules.bodies import Flag
from game.rules.weapons import WeaponEvent
from game.view.sound.cues import Heard, sounds_of
from game.view.sound.recipes import RECIPES, synthesise
from game.view.sound.speaker import Speaker
from game.view.sound.synth import SAMPLE_HZ
from tests.staging import RAILGUN, TUNING, duel
from tests.view.rig import seated


def test_every_sound_is_audible_and_starts_and_ends_in_silence():
    for name, takes in synthesise().items():
        for wave in takes:
            assert 0.05 < np.abs(wave).max() < 0.5, name
            assert max(abs(wave[0]), np.abs(wave[-8:]).max()) < 1e-3, name


def test_each_weapon_material_handling_and_cue_has_a_sound_of_its_own():
    _, ann, _ = duel()
    events = [Announcement(cue) for cue in Cue]
    events += [WeaponHandled(ann.player_id, e) for e in WeaponEvent]
    flags = Flag.JAMMED, Flag.AIMING, Flag.CHARGING, Flag.DODGING, Flag.SHIELDING
    events += [StateChanged(ann.player_id, Flag(0), flag) for flag in flags]
    assert len(sounds_of(ann.scene._replace(events=events))) == len(events)
    assert {f"shot/{weapon.sound}" for weapon in TUNING.weapons} <= RECIPES.keys()
    assert {f"impact/{material.name.lower()}" for material in Material} <= RECIPES.keys()


def test_the_whine_of_a_charge_fades_when_it_is_fired_early(monkeypatch):
    harness, desk, _ = seated(weapon=RAILGUN)
    faded = []

    class Watched(pygame.mixer.Sound):
        def fadeout(self, _ms):
            faded.append(self.get_length())

    monkeypatch.setattr(pygame.mixer, "Sound", Watched)
    desk.hold()
    harness.run(0.2)
    assert faded == []
    desk.let_go()
    harness.run(0.1)
    assert len(faded) == 1 and faded[0] > 0.5


def test_footsteps_fade_with_distance_and_your_own_are_quieter():
    _, ann, bob = duel()
    steps = [Footstep(ann.player_id, 10, 15), *(Footstep(bob.player_id, x, 15) for x in (6, 22))]
    own, near_left, far_right = sounds_of(ann.scene._replace(events=steps))
    assert near_left.left > near_left.right and far_right.right > far_right.left
    assert near_left.left > far_right.right > own.left == own.right > 0


def test_a_huge_fight_never_clips_and_you_still_hear_your_own_gun(played):
    speaker, rng, names = Speaker(), random.Random(1), sorted(RECIPES)
    mixed, own_peaks = np.zeros((6 * SAMPLE_HZ, 2), dtype=np.int64), []
    for frame in range(180):
        crowd = [Heard(rng.choice(names), 1, rng.random(), is_own=False) for _ in range(12)]
        own = [Heard("shot/rifle")] if frame % 6 == 5 else []
        played.clear()
        speaker.play(crowd + own, frame / 60)
        own_peaks += [np.abs(played[0]).max() for _ in own]
        for samples in played:
            start = frame * SAMPLE_HZ // 60
            mixed[start : start + len(samples)] += samples
    assert 10_000 < np.abs(mixed).max() < 32_767
    assert min(own_peaks) > 0.7 * RECIPES["shot/rifle"].peak * 32_767


def test_the_volume_scales_what_is_played_down_to_nothing(played):
    for volume in (1, 0.25, 0):
        speaker = Speaker()
        speaker.volume = volume
        speaker.play([Heard("shot/pistol")], 0)
    loud, quiet = (int(abs(sound).max()) for sound in played)
    assert abs(loud / 4 - quiet) <= 1 < quiet
