"""Every scene, in the order of a course. Ann is the shooter, and Bob the target."""

from functools import partial

from game.lab.conditions import Conditions, pings
from game.lab.scenes import cheats, duels, link_faults, story
from game.lab.scenes.actor import Part
from game.lab.scenes.plan import Plan
from game.lab.scenes.triggers import AtTheLastMoment, InMidRun, LeadingEveryOther, OnSight, Steadily
from game.maps.layout import Material, Wall
from game.protocol.link_settings import Switch
from net.transport.link import LinkProfile

DEFAULT_SCENE = "strafing"

_WATCHING = Part(((12.5, 2.0),))
_PACING = Part(((2.5, 6.0), (11.5, 6.0)), pause_seconds=0.7)
_STRAFING = Part(((11.5, 1.2), (11.5, 7.8)), pause_seconds=0.35)
_HOSING = Part(((2.5, 5.5),), 0, "machinegun", partial(Steadily, 0.1), hold_seconds=1)

_PLANS = (
    Plan(
        "authority",
        "The server decides",
        "Ann has deleted the wall from her client. But she sends only her keys, never a position, "
        "and the server's wall is still there.",
        "Shorten Ann's round trip, and her lie gets shorter too.",
        Conditions(pings(300, 40)),
        Part(((3.0, 5.5), (14.0, 5.5)), pause_seconds=0.8),
        Part(((3.0, 1.8),)),
        cheats.NoWall,
        "delay",
        walls=(Wall.box(7, 0, 0.6, 9, Material.GLASS),),
    ),
    Plan(
        "input-lag",
        "Input lag",
        "With no prediction, Ann's key must reach the server, and the answer come back, before "
        "she sees herself move.",
        "Take control and feel it. Then switch prediction on.",
        Conditions(pings(250, 40), switched_off=Switch.PREDICTION),
        _PACING,
        _WATCHING,
        story.InputLag,
        "delay",
    ),
    Plan(
        "rubber-banding",
        "Rubber-banding",
        "Each snapshot says where Ann was a round trip ago. Unless she replays her newer inputs "
        "on top of it, it drags her back there.",
        "Smoothing hides the jumps. Reconciliation removes them.",
        Conditions(pings(250, 40), 6, switched_off=Switch.RECONCILIATION | Switch.SMOOTHING),
        Part(((3.0, 7.0), (11.0, 7.0), (7.0, 2.0)), pause_seconds=0.0),
        _WATCHING,
        story.RubberBand,
        "delay",
    ),
    Plan(
        "strafing",
        "A strafing target",
        "Ann aims at the Bob on her screen, who is in the past. The server rewinds Bob to that "
        "moment, so what she saw hit does hit.",
        "Switch off lag compensation, and then interpolation.",
        Conditions(pings(150, 50), 4),
        Part(((3.0, 4.5),), 0, "pistol", partial(InMidRun, 0.2, 0.6)),
        _STRAFING,
    ),
    Plan(
        "cover",
        "Shot behind cover",
        "The price of rewinding: Bob is safe on his own screen, but still in the open on Ann's, "
        "and the server takes her view.",
        "Raise Ann's round trip until the cap protects Bob.",
        Conditions(pings(220, 60)),
        Part(((2.5, 4.0),), 0, "pistol", AtTheLastMoment),
        Part(((11.0, 1.0), (11.0, 8.0)), pause_seconds=0.5),
        duels.BehindCover,
        walls=(Wall.box(8.5, 4, 1, 5),),
        is_about_sight=True,
    ),
    Plan(
        "peeker",
        "Peeker's advantage",
        "Ann's step round the corner is on her screen at once. It reaches Bob's only after both "
        "links and his interpolation.",
        "Choose the LAN preset: what is left is mostly interpolation.",
        Conditions(pings(140, 140)),
        Part(((4.0, 7.8), (4.0, 2.2)), 0.8, "pistol", OnSight),
        Part(((12.5, 3.5),), 0, "pistol", OnSight),
        duels.Peek,
        "delay",
        walls=(Wall.box(5.5, 4.2, 1, 4.8),),
        is_about_sight=True,
    ),
    Plan(
        "rocket",
        "Leading a rocket",
        "A rocket is never rewound: it flies in the server's present. Ann must lead Bob by its "
        "flight and by her own lag.",
        "The blast's shove is not predicted: switch off smoothing.",
        Conditions(pings(150, 150)),
        Part(((7.5, 7.8),), 0, "rocket", LeadingEveryOther),
        Part(((1.5, 3.0), (13.5, 3.0)), pause_seconds=0.5),
        duels.Leading,
    ),
    Plan(
        "stall",
        "A TCP stall",
        "TCP holds everything behind a lost packet, then delivers a burst. The server banks 250 "
        "ms of Ann's steps, and drops the rest.",
        "Add loss to a link for stalls that come by chance.",
        Conditions(pings(80, 40)),
        Part(((2.0, 6.0), (13.0, 6.0)), pause_seconds=0.9),
        _WATCHING,
        link_faults.Stalls,
        "delay",
    ),
    Plan(
        "loss",
        "Loss, over TCP and UDP",
        "Both links lose the same share of packets. Ann's TCP holds everything until each is "
        "sent again. Bob's next datagram makes up for it.",
        "Set both losses to 0, and then to 10%.",
        Conditions((LinkProfile(80, 0, 5), LinkProfile(80, 0, 5)), 1),
        Part(((1.5, 4.5),)),
        Part(((13.5, 4.5),)),
        link_faults.TwoTransports,
        "delay",
        extras=(("Cid", Part(((4.0, 2.0), (11.0, 2.0), (11.0, 7.0), (4.0, 7.0)), 0.0)),),
        compares_transports=True,
    ),
    Plan(
        "overflow",
        "Ring overflow",
        "The ring holds a second of shots, and its writer never waits. Bob's link stalls for "
        "three, so he is lapped and plays what is left.",
        "Slow down, and watch the writer pass Bob's cursors.",
        Conditions(pings(60, 100)),
        _HOSING,
        Part(((12.0, 3.5),)),
        link_faults.Overflow,
        "ring",
    ),
    Plan(
        "late-joiner",
        "A late joiner",
        "Bob's cursor starts at the ring's write position, so no old shot plays. State, such as "
        "the dummy's damage, reaches him whole.",
        "Pause as Bob joins, and step.",
        Conditions(pings(60, 160)),
        Part(((2.5, 5.5),), 0, "pistol", partial(Steadily, 0.3)),
        _WATCHING,
        link_faults.LateJoin,
        "ring",
        dummies=((10.0, 6.5),),
    ),
    Plan(
        "cheater",
        "A cheater",
        "Ann tries a fast clock, rapid fire and forged hits. The server counts the steps, runs "
        "the weapon and traces the ray by itself.",
        "Take control: the cheats are then yours to try.",
        Conditions(pings(100, 40)),
        Part(((3.0, 1.5), (3.0, 7.5)), 0.6, "pistol"),
        Part(((11.5, 4.5),)),
        cheats.ThreeCheats,
    ),
    Plan(
        "culling",
        "Nothing to wallhack",
        "A client is sent only the players that it could soon see. The red rings are all that a "
        "wallhack could add to its screen.",
        "Switch off culling, or lengthen a round trip.",
        Conditions(pings(30, 30), 1),
        Part(((2.0, 2.0), (4.0, 4.5)), pause_seconds=1.2),
        Part(((17.5, 7.0), (17.5, 10.8), (5.0, 10.8), (17.5, 10.8)), pause_seconds=0.9),
        story.WhoWasSent,
        "delay",
        size=(20, 12),
        walls=(Wall.box(8, 0, 1, 9), Wall.box(9, 4, 11, 1, Material.METAL)),
        extras=(
            ("Cid", Part(((11.0, 1.2), (18.5, 1.2)))),
            ("Dee", Part(((18.0, 2.8), (12.0, 2.8)), pause_seconds=0.8)),
        ),
        is_about_sight=True,
    ),
    Plan(
        "range",
        "The range",
        "Dummies, a moving target and every weapon, by the real rules. Try a mod's weapon or a "
        "bot of your own here.",
        "Take control, and walk over a weapon.",
        Conditions(pings(60, 40)),
        Part(((3.0, 5.0),), trigger=partial(Steadily, 1.0), hold_seconds=0.3),
        Part(((15.5, 1.5), (15.5, 8.0)), pause_seconds=0.6),
        size=(18, 11),
        dummies=((9.5, 4.5), (11.5, 7.5), (12.5, 3.0)),
        is_real_play=True,
    ),
    Plan(
        "sandbox",
        "Sandbox",
        "Two bots fight by the real rules, each through its own link. Take either one's place, "
        "and change whatever you like.",
        "Try the Bad Wi-Fi preset.",
        Conditions(pings(100, 100)),
        Part(((2.0, 2.0),)),
        Part(((16.0, 8.0),)),
        size=(18, 11),
        walls=(
            Wall.box(5, 3.5, 1, 3),
            Wall.box(12, 3.5, 1, 3),
            Wall.box(8.25, 1.5, 1.5, 1.5, Material.WOOD),
        ),
        is_about_sight=True,
        is_real_play=True,
        has_bots=True,
    ),
)
SCENES = {plan.name: plan for plan in _PLANS}


def plan_of(name: str) -> Plan:
    """Raises `ValueError`, with a text that lists the scenes."""
    if name not in SCENES:
        raise ValueError(f"The lab has no scene called {name!r}. Use one of: {', '.join(SCENES)}.")
    return SCENES[name]
