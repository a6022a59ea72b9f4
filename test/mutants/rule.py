"""A soundness rule, with the edit that removes it and the test that notices."""

from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SCENARIOS = ROOT / "test/e2e/pruning"


@dataclass(frozen=True)
class Rule:
    name: str
    statement: str
    file: str  # A source file below runtime/. An edit of a header would not reach its other users.
    old: str
    new: str
    test: str  # PROGRAM:SCENARIO in test/e2e/pruning, or unit:SUITE.NAME in test/unit/pruning.

    @property
    def source(self) -> Path:
        return ROOT / "runtime" / self.file

    @property
    def program(self) -> str:
        return self.test.partition(":")[0]

    @property
    def case(self) -> str:
        return self.test.partition(":")[2]

    @property
    def is_unit(self) -> bool:
        return self.program == "unit"

    def mutated(self) -> str:
        return self.source.read_text().replace(self.old, self.new)

    def complaint(self) -> str:
        """Says how the rule has fallen behind the code or the tests; empty if it has not."""
        count = self.source.read_text().count(self.old) if self.source.is_file() else 0
        if count != 1:
            return f"runtime/{self.file} holds `{self.old}` {count} times, not once"
        if self.is_unit:
            files = list((ROOT / "test/unit/pruning").glob("*.cpp"))
            heading = f"TEST({self.case.replace('.', ', ')})"
        else:
            files, heading = list(SCENARIOS.glob(self.program)), f"SCENARIO({self.case})"
        if not any(heading in file.read_text() for file in files):
            return f"there is no test {self.test}"
        return ""
