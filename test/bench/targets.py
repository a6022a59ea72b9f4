"""The suite that directs runs at lines which an undirected run reaches late."""

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from statistics import median

from .context import Bench
from .coverage import Line
from .process import Failure
from .pruning import LATE_SECONDS, speed_up
from .runs import Run, own_file
from .subjects import Subject
from .table import Table, in_seconds

LINES = 20


@dataclass(frozen=True)
class Race:
    subject: str
    place: str
    undirected: float
    directed: float | None  # None if it did not get there.

    @property
    def speed_up(self) -> float:
        return 0 if self.directed is None else speed_up(self.undirected, self.directed)


def race(bench: Bench, undirected: Run, line: Line, limit: int) -> Race | None:
    """None for a line without code, such as a lone brace, which llvm-cov counts too."""
    subject, place = undirected.subject, f"{line[0]}:{line[1]}"
    try:
        directed = bench.runs.get(subject, limit, "default", *own_file(subject), "--target", place)
    except Failure as failure:
        if failure.log and "no code" in failure.log.read_text(errors="replace"):
            return None
        raise
    seconds = directed.time_to_line(line)
    return Race(subject.name, place, undirected.time_to_line(line),
                seconds if seconds < math.inf else None)


def late_lines(runs: list[Run], seed: int) -> Iterator[tuple[Run, Line]]:
    """Those of all subjects, in a random order."""
    pool = [(run, line) for run in runs for line in sorted(run.lines() - run.lines(LATE_SECONDS))]
    random.Random(seed).shuffle(pool)
    return iter(pool)


def targets(bench: Bench, chosen: list[Subject]) -> None:
    limit = bench.limit(30)
    sources = Table(f"Lines that an undirected run reaches from {LATE_SECONDS} s to {limit} s",
                    "subject", "lines")

    def measure(subject: Subject, add: Callable[..., None]) -> Run:
        run = bench.runs.get(bench.sized(subject), limit, "default", *own_file(subject))
        add(len(run.lines() - run.lines(LATE_SECONDS)))
        return run

    candidates = late_lines(bench.each(sources, chosen, measure), bench.runs.seed)
    sources.print()

    table = Table("Time to a line", "subject", "line", "undirected", "--target", "speed-up")
    races: list[Race] = []
    while len(table.rows) <= LINES and (candidate := next(candidates, None)):
        run, line = candidate
        with bench.row(table, run.subject.name, f"{line[0]}:{line[1]}") as add:
            if found := race(bench, run, line, limit):
                races.append(found)
                add(in_seconds(found.undirected), in_seconds(found.directed) or "not reached",
                    f"{found.speed_up:.1f}")
    if races:
        table.footnotes.append(f"- Median speed-up over {len(races)} lines: "
                               f"{median(each.speed_up for each in races):.1f}")
        bench.save_figures("targets", [asdict(each) for each in races])
    table.print()
