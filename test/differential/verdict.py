"""Compares a run with the truth. A test is not replayed: its two bytes are looked up."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .modes import Trial
from .truth import Outcome, Truth, covered_by


@dataclass(frozen=True)
class Run:
    truth: Truth
    trial: Trial
    status: int
    summary: Mapping[str, Any]
    tests: Mapping[str, Outcome]  # By their names in the summary.

    def faults(self) -> Iterator[str]:
        yield from self.engine_faults()
        yield from self.false_bugs()
        yield from self.false_unreachables()
        if self.trial.target:
            yield from self.target_faults()
        elif self.summary["stop"] == "exhausted":
            claim = "false complete: " if self.summary["complete"] else ""
            yield from (claim + loss for loss in self.lost())

    def engine_faults(self) -> Iterator[str]:
        summary = self.summary
        if self.status != bool(summary["bugs"]):
            yield f"exit status {self.status} with {len(summary['bugs'])} bugs"
        if summary["stop"] != "exhausted" and not self.trial.target:
            yield f"did not end: stopped by {summary['stop']}"
        # Whether native code could reach the input is judged by the pointers that happen to lie in
        # the libraries' memory. It never reads it, so everything must be found all the same.
        expected = ("opaque call to native_", *["skipped call"] * self.trial.skips)
        for loss in summary["losses"]:
            if not loss["reason"].startswith(expected):
                yield f"needless loss: {loss['reason']} at line {loss['line']}"
        for name, outcome in self.tests.items():
            if outcome.discarded:
                yield f"{name} fails an assumption"

    def false_bugs(self) -> Iterator[str]:
        reported = set()
        for bug in self.summary["bugs"]:
            found = bug["kind"], bug["line"]
            reported.add(found)
            if self.tests[bug["test"]].bug != found or not self.is_here(bug):
                yield f"false bug: {bug['test']} shows no {bug['kind']} at line {bug['line']}"
        for name, outcome in self.tests.items():
            if outcome.bug and outcome.bug not in reported:
                yield "unreported bug: {} shows {} at line {}".format(name, *outcome.bug)

    def is_here(self, place: Mapping[str, Any]) -> bool:
        return Path(place["file"]).name == self.truth.source.name

    def false_unreachables(self) -> Iterator[str]:
        for listed in filter(self.is_here, self.summary.get("unreachable", {}).get("lines", [])):
            for first, last in listed["ranges"]:
                for line in filter(self.truth.paths_reaching, range(first, last + 1)):
                    yield f"wrong unreachable: line {line} is listed"

    def target_faults(self) -> Iterator[str]:
        line = self.trial.target
        [target] = self.summary["targets"]
        if self.truth.paths_reaching(line):
            expected = "reached"
        else:
            expected = "unreachable" if self.summary["complete"] else "unknown"
        if target["verdict"] != expected:
            yield f"wrong {target['verdict']}: line {line} should be {expected}"
        elif expected == "reached" and not self.tests[target["test"]].reaches(line):
            yield f"wrong reached: {target['test']} does not reach line {line}"
        elif expected != "reached" and self.summary["stop"] != "exhausted":
            yield f"stopped by {self.summary['stop']}, with the target not reached"

    def lost(self) -> Iterator[str]:
        missing = self.truth.marks & ~covered_by(list(self.tests.values()))
        for line in self.truth.lines:
            marks = missing >> 3 * line & 7
            if marks & 1 and line in self.truth.goals:
                yield f"lost goal at line {line}"
            # The lines that only skipped calls run are not promised, unless the run is complete.
            elif marks and (self.summary["complete"] or not self.trial.skips):
                yield f"lost line {line}" if marks & 1 else f"lost side of line {line}"
        if self.trial.keeps_bugs:
            found = {(bug["kind"], bug["line"]) for bug in self.summary["bugs"]}
            for kind, line in sorted(self.truth.bugs - found):
                yield f"lost bug: {kind} at line {line}"
