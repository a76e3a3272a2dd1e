"""Your own bot. It sees what a player sees, and answers with what a player could press."""

from game.bots.own import Action, Me


def play(me: Me) -> Action:
    """The game calls this 60 times a second. Look at `me`, and say what to do."""
    enemy = me.enemies[0] if me.enemies else None
    health = [pickup for pickup in me.pickups if pickup.kind == "health"]
    weapons = [pickup for pickup in me.pickups if pickup.kind != "health"]

    if me.health < 40 and health:
        return Action(go_to=health[0], aim_at=enemy, fire=enemy is not None)
    if enemy:
        side = 1 if me.seconds % 2 < 1 else -1
        closer = enemy if enemy.distance > 6 else None
        return Action(go_to=closer, strafe=side, aim_at=enemy, fire=True, weapon=me.weapons[-1])
    if len(me.weapons) == 1 and weapons:
        return Action(go_to=weapons[0])
    return Action(go_to=me.somewhere, reload=True)
