"""Writes scenarios: small programs on two input bytes, built to mislead a pruner.

A scenario changes some carriers under guards, relays them, and at last tests them in front of goals
and bugs. Noise between these steps makes many prefixes meet in one suffix, where only a carrier
tells them apart. Runs of steps then move into callees and exit handlers.
"""

import random
import re
from dataclasses import dataclass

from . import shapes
from .shapes import function, when

# These hold no goal, bug or halt, so skipping them must lose none.
SKIPPABLE = ("chatter", "aside")


@dataclass(frozen=True)
class Step:
    text: str
    is_local: bool = False  # It must stay in the scenario's own function.
    halts: bool = False

    @property
    def is_skippable(self) -> bool:
        return not self.halts and not re.search(r"goal|//|_release|_part|aside", self.text)


def indented(text: str) -> str:
    lines, depth = [], 0
    for line in text.splitlines():
        depth -= line.startswith("}")
        lines.append("  " * (depth - line.endswith(":")) + line if line else "")
        depth += line.endswith("{")
    return "\n".join(lines) + "\n"


class Generator:
    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed)
        self.names = self.goals = 0
        self.bytes = ["a"]  # Those that have been read.
        self.values: list[str] = []  # Of the carriers that have been changed and relayed.
        self.locals: list[str] = []
        self.declarations = [shapes.PRELUDE]
        self.starts: list[str] = []

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def filler(self, word: str) -> str:
        """Conditions have no branches of their own, so no new side leads the search to a goal."""
        pick, number = self.random.choice, self.random.randrange
        match word:
            case "byte":
                return pick(self.bytes)
            case "small":
                return str(number(1, 4))
            case "value":
                return pick(["@small", "@small", "@small", f"(@byte >> {number(7)} & 3)"])
            case "likely":
                bit = f"(@byte & {1 << number(8)}) {pick(['==', '!='])} 0"
                return pick([bit, bit, f"@byte {pick('<>')} {number(40, 216)}"])
            case "linked":
                return pick([f"a {pick('<>')} b", f"a + b {pick('<>')} {number(100, 400)}",
                             f"((a ^ b) & {1 << number(8)}) != 0", f"a == (b ^ {number(256)})"])
            case "rare":
                return pick([f"@byte == {number(256)}", f"(@byte & 15) == {number(16)}",
                             f"@byte >> 4 == {number(16)}", f"@byte > {number(230, 255)}",
                             f"a - b == {number(-60, 60)}"])
            case "carried" if self.values:
                value = pick(self.values[-2:] if self.chance(0.7) else self.values)
                return pick([f"{value} != 0"] * 5 + [f"{value} == 0", f"{value} == @small",
                                                     f"{value} > (@byte & 3)"])
            case "carried":
                return "@likely"
            case "guard":
                return pick(["@likely", "@likely", "@rare", "@linked", "@carried", "@carried",
                             "(@carried) & (@likely)"])
            case "seldom":
                return pick(["@carried", "(@carried) & (@rare)", "(@carried) & (@carried)",
                             "(@carried) & (@likely)", "(@carried) & (@carried) & (@likely)"])
            case "never":
                return pick([f"2 * @byte == {2 * number(256) + 1}", f"a + b > {number(510, 600)}",
                             *(f"{value} == 1000" for value in self.values[-2:])])
            case "noise":
                return pick(shapes.NOISE[:5])
            case "goal":
                self.goals += 1
                return f'puts("goal {self.goals}");'
        raise ValueError(f"there is no filler for @{word}")

    def fill(self, template: str, name: str = "") -> str:
        return re.sub(r"@([a-z]+)", lambda word: self.fill(self.filler(word[1])),
                      template.replace("$", name))

    def step(self, template: str, name: str = "", halts: bool = False) -> Step:
        text = self.fill(template, name)
        return Step(text, any(re.search(rf"\b{local}(\b|_)", text) for local in self.locals), halts)

    def introduce(self, piece: shapes.Carrier | shapes.Hazard, stem: str) -> str:
        name = self.name(stem)
        self.declarations.append(self.fill(piece.declare, name))
        self.starts.append(self.fill(piece.start, name))
        return name

    def noise(self) -> list[Step]:
        count = self.random.choice([0, 1, 1, 1, 2])
        return [self.step(self.random.choice(shapes.NOISE)) for _ in range(count)]

    def carry(self, change: str, relay: str, name: str) -> list[Step]:
        guarded = self.random.choice([
            when("@guard", change),
            when("@guard", change),
            when("@likely", when("@guard", change)),
            # The same checkpoint under two call stacks, of which one goes on to the change.
            f"if (@guard) {{\nchatter();\n{change}\n}} else {{\nchatter();\n}}",
        ])
        steps = [self.step(guarded, name), *self.noise()]
        return steps + [self.step(relay, name)] * bool(relay)

    def carrier(self) -> list[Step]:
        carrier = self.random.choice(self.random.choice(shapes.CARRIERS))
        name = self.introduce(carrier, "state")
        if carrier.is_local:
            self.locals.append(name)
        steps = self.carry(carrier.change, carrier.relay, name)
        self.values.append(self.fill(carrier.value, name))
        return steps

    def hazard(self) -> list[Step]:
        hazard = self.random.choice(shapes.HAZARDS)
        name = self.introduce(hazard, "risk")
        steps = self.carry(hazard.change, hazard.relay, name) if hazard.change else []
        if "$_bad" not in hazard.use:
            return [*steps, self.step(hazard.use, name)]
        return [*steps, self.step(f"int $_bad = @seldom;\n{hazard.use}", name)]

    def goal(self) -> list[Step]:
        return [self.step(self.random.choice([
            when("@seldom", "@goal"),
            when("@seldom", "@goal"),
            when("@seldom", "@goal"),
            when("@carried", when("@rare", "@goal")),
            when("@rare", when("@carried", "@goal")),
            # Only the constraints of earlier branches stand in the way of these.
            when("@rare", "@goal"),
            when("(@rare) & (@likely)", "@goal"),
        ]))]

    def halt(self) -> list[Step]:
        return [self.step(self.random.choice(shapes.HALTS), halts=True)]

    def steps(self, late_read: str) -> list[Step]:
        number = self.random.randint
        middle = [self.carrier] * number(0, 3) + [self.halt] * self.chance(0.4)
        middle += [self.goal] * self.chance(0.3)
        end = [self.goal] * number(1, 2) + [self.hazard] * self.random.choice([0, 0, 1, 1, 2])
        self.random.shuffle(middle)
        self.random.shuffle(end)
        makers = [self.carrier, *middle, *end]
        read_at = number(1, len(makers) - len(end))
        steps = []
        for index, make in enumerate(makers):
            if late_read and index == read_at:
                steps.append(Step(late_read, is_local=True))
                self.bytes.append("b")
            steps += self.noise() + make()
        # While something is uncovered, a pruner has to decide what can lead there.
        return steps + [self.step(when("@never", "@goal"))] * self.chance(0.6)

    def define(self, name: str, steps: list[Step]) -> None:
        self.declarations.append(function(f"void {name}(void)", *(step.text for step in steps)))

    def span(self, steps: list[Step]) -> slice:
        first = self.random.randrange(len(steps))
        return slice(first, first + self.random.randint(1, 4))

    def move_aside(self, steps: list[Step]) -> None:
        span = self.span(steps)
        if all(step.is_skippable and not step.is_local for step in steps[span]):
            self.define("aside", steps[span])
            steps[span] = [Step("aside();")]

    def move_to_callee(self, steps: list[Step]) -> None:
        span = self.span(steps)
        if any(step.is_local for step in steps[span]):
            return
        name = self.name("call")
        declare, call = self.random.choice(shapes.CALLS)
        self.define(f"{name}_part", steps[span])
        self.declarations.append(self.fill(declare, name))
        steps[span] = [self.step(call, name, any(step.halts for step in steps[span]))]

    def move_to_exit_handler(self, steps: list[Step]) -> None:
        tail = slice(-self.random.randint(1, 3), None)
        if not any(step.is_local or step.halts for step in steps[tail]):
            self.define("at_exit", steps[tail])
            del steps[tail]
            register = self.random.choice(["atexit(at_exit);", when("@likely", "atexit(at_exit);")])
            steps.insert(self.random.randint(0, len(steps) // 2), self.step(register))

    def scenario(self, entry: str) -> str:
        first_read, late_read = self.random.choice(shapes.READS)
        self.starts.append(self.fill(first_read))
        self.bytes += ["b"] * (not late_read)
        self.declarations += [self.fill(shapes.CHATTER), shapes.GIVE_UP]
        steps = self.steps(late_read)
        self.move_aside(steps)
        for _ in range(self.random.randint(0, 3)):
            self.move_to_callee(steps)
        if self.chance(0.25):
            self.move_to_exit_handler(steps)
        body = [*filter(None, self.starts), "chatter();", *(step.text for step in steps)]
        return indented("\n".join([*filter(None, self.declarations), f"void {entry}(void) {{",
                                   *body, "}"]))
