"""Explores generated programs in every mode, and compares each run with what all 65,536 inputs do.

It looks for lost goals, lines and bugs, false bugs, false claims of `complete` or `unreachable`,
and failures of the engine. docs/testing.md has more.
"""

import argparse
import itertools
import math
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support.options import executable, folder, positive

from .modes import MODES
from .program import Program, Result, Settings

ROOT = Path(__file__).resolve().parents[2]
FAULTS_SHOWN = 6


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="test/differential/run", description=__doc__)
    add = parser.add_argument
    add("--minutes", type=float, metavar="N", help="how long (default 1, unless --seeds is given)")
    add("--seed", type=positive, default=1, metavar="S", help="the first program (default 1)")
    add("--seeds", type=positive, metavar="N", help="stop after this many programs")
    add("--jobs", type=positive, default=1, metavar="J", help="programs at once (default 1)")
    add("--coppice", type=executable, default=str(ROOT / "build/bin/coppice"), metavar="BIN")
    add("--mode", action="append", choices=MODES, metavar="M",
        help=f"only this mode; repeats. One of {', '.join(MODES)}")
    add("--options", default="", metavar="TEXT", help="for every run, as in --options=--self-check")
    add("--stop-at-failure", action="store_true")
    add("--work", type=folder, default=ROOT / "build-differential", metavar="DIR",
        help="keeps the programs that fail (default build-differential)")
    return parser.parse_args()


class Session:
    def __init__(self, settings: Settings, seeds: Iterator[int], seconds: float,
                 stops_at_failure: bool) -> None:
        self.settings = settings
        self.seeds = seeds
        self.deadline = time.monotonic() + seconds
        self.stops_at_failure = stops_at_failure
        self.lock = threading.Lock()
        self.runs: Counter[str] = Counter()
        self.pruned: Counter[str] = Counter()
        self.failed: Counter[str] = Counter()

    def stop(self) -> None:
        self.deadline = 0

    def is_over(self) -> bool:
        return time.monotonic() > self.deadline

    def record(self, result: Result) -> None:
        with self.lock:
            self.runs[result.mode] += 1
            self.pruned[result.mode] += result.pruned
            if not result.faults:
                return
            self.failed[result.mode] += 1
            report = "\n  ".join([f"FAIL {result.source} ({result.mode})",
                                  *result.faults[:FAULTS_SHOWN], result.command])
            print(report, flush=True)
            with (result.source.parent / "failures.txt").open("a") as file:
                print(report, file=file)
            if self.stops_at_failure:
                self.stop()

    def work(self) -> None:
        while not self.is_over() and (seed := next(self.seeds, None)):
            program = Program(self.settings, seed)
            failed = False
            for result in program.results():
                self.record(result)
                failed |= bool(result.faults)
                if self.is_over():
                    break
            program.clean(keeps_sources=failed)

    def print_totals(self) -> None:
        for mode in filter(self.runs.get, MODES):
            print(f"{mode:20}{self.runs[mode]:6} runs,{self.failed[mode]:5} failed; something "
                  f"was pruned in {self.pruned[mode] / self.runs[mode]:.0%}")
        print(f"{self.runs.total() - self.failed.total()} passed, {self.failed.total()} failed")


def main() -> int:
    options = parse_options()
    settings = Settings(options.coppice, options.work, options.mode or MODES, options.options)
    settings.work.mkdir(parents=True, exist_ok=True)
    settings.compile_harness()
    minutes = options.minutes or (math.inf if options.seeds else 1)
    session = Session(settings, itertools.islice(itertools.count(options.seed), options.seeds),
                      60 * minutes, options.stop_at_failure)
    with ThreadPoolExecutor(options.jobs) as pool:
        try:
            for worker in [pool.submit(session.work) for _ in range(options.jobs)]:
                worker.result()
        finally:
            session.stop()
    session.print_totals()
    return int(session.failed.total() > 0 or not session.runs)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
