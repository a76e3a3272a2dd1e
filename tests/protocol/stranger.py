"""A client that knows only docs/protocol.md. It neither predicts nor interpolates."""

import json
import math

from tests.protocol.page import FLAGS, MESSAGES, VERDICTS

PRIMARY = FLAGS["Buttons"]["primary"]
_NAMES = {message.kind: name for name, message in MESSAGES.items()}
_TITLES = {number: title for title, number in VERDICTS.items()}


class Stranger:
    """Messages go into `receive`. Call `tick` 60 times a second, and send what it returns."""

    def __init__(self):
        self.snapshot = self.goodbye = None
        self.verdicts = {}  # by request id
        self.damage = []
        self.shots = []  # (shooter, entry), from the rings
        self.intent = {}  # of the next input
        self._cursors = {}
        self._claims = {"shot_claims": [], "hit_claims": []}
        self._request_id = 0

    def receive(self, data):
        match _NAMES.get(data[0]):
            case "Welcome":
                self.epoch, self.welcome = MESSAGES["Welcome"].decode(data)
                self.tuning = json.loads(self.welcome["tuning_json"])
                self.next_input = self.welcome["first_input"]
            case "Snapshot":
                _, self.snapshot = MESSAGES["Snapshot"].decode(data, self.snapshot)
                self._take_news()
            case "Goodbye":
                self.goodbye = MESSAGES["Goodbye"].decode(data)[1]["reason"]

    @property
    def position(self):
        motion = self.snapshot["pawn"]["motion"]
        return motion["x"], motion["y"]

    def aim_at(self, victim):
        """Turn to a player or a target, and return the angle."""
        there = (self.snapshot["others"] | self.snapshot["targets"])[victim]
        x, y = self.position
        self.intent["aim"] = math.atan2(y - there["y"], there["x"] - x)
        return self.intent["aim"]

    def click(self):
        """Fire with the next input, and return its number."""
        self.intent["pressed"] = PRIMARY
        return self.next_input

    def claim_shot(self, input_number, origin, aim):
        (x, y), slot = origin, self.snapshot["pawn"]["loadout"]["in_hand"]["slot"]
        return self._claim("shot_claims", input_number=input_number, x=x, y=y, aim=aim, slot=slot)

    def claim_hit(self, input_number, victim):
        return self._claim("hit_claims", input_number=input_number, victim=victim)

    def tick(self):
        tick = self.snapshot["header"]["tick"]
        seen, intent = {"older": tick, "newer": tick}, {"select": -1, **self.intent}
        inputs = [{"number": self.next_input, "intent": intent, "seen": seen}]
        content = {"receipt": {"tick": tick}, "inputs": inputs, **self._claims}
        self._claims = {"shot_claims": [], "hit_claims": []}
        self.next_input += 1
        self.intent["pressed"] = 0
        return MESSAGES["Inputs"].encode(self.epoch, content)

    def _claim(self, section, **fields):
        self._request_id += 1
        blank = MESSAGES["Inputs"].fields[section].item.blank
        self._claims[section].append({**blank, "request_id": self._request_id, **fields})
        return self._request_id

    def _take_news(self):
        self.damage += self.snapshot["damage"]
        for ruling in self.snapshot["rulings"]:
            self.verdicts[ruling["request_id"]] = _TITLES[ruling["verdict"]]
        for shooter, tail in self.snapshot["rings"].items():
            if tail["written"] > self._cursors.get(shooter, 0):
                self._cursors[shooter] = tail["written"]
                self.shots += [(shooter, entry) for entry in tail["entries"]]
