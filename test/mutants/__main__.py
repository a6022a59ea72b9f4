"""Builds Coppice without each soundness rule of pruning in turn, and runs the rule's test.

A mutant is killed only if the test passes with the rule, and loses a goal or a bug without it.
The build must be up to date. docs/testing.md has more.
"""

import argparse
import re
import subprocess
import sys

from support.options import folder

from . import facts, slices
from .rule import ROOT, Rule
from .workshop import Workshop

RULES = [*slices.RULES, *facts.RULES]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="test/mutants/run", description=__doc__)
    add = parser.add_argument
    add("--only", action="append", choices=[rule.name for rule in RULES], metavar="NAME",
        help="only this rule; repeats")
    add("--list", action="store_true", help="print the rules and their tests, and build nothing")
    add("--build", type=folder, default=ROOT / "build", metavar="DIR")
    add("--work", type=folder, default=ROOT / "build-mutants", metavar="DIR",
        help="keeps the last mutant, as DIR/bin/coppice (default build-mutants)")
    options = parser.parse_args()
    if not options.list and not (options.build / "bin/coppice").is_file():
        parser.error(f"{options.build} holds no build; run test/setup/build --tests")
    return options


class Trials:
    def __init__(self, workshop: Workshop) -> None:
        self.workshop = workshop
        self.passing: set[str] = set()

    def judge(self, rule: Rule) -> tuple[bool, str]:
        """Whether the mutant is killed, and how, or else why not."""
        if rule.test not in self.passing:
            self.workshop.restore(rule)
            if (done := self.workshop.test(rule)).returncode != 0:
                return False, f"{rule.test} fails even with the rule\n{done.stdout}"
            self.passing.add(rule.test)
        try:
            self.workshop.mutate(rule)
        except subprocess.CalledProcessError:
            return False, "the mutant does not build"
        done = self.workshop.test(rule)
        if done.returncode == 0:
            return False, f"survived {rule.test}"
        if rule.is_unit and "[  FAILED  ]" in done.stdout:
            return True, f"killed by {rule.test}"
        if policies := re.findall(r"under (\w+): lost", done.stdout):
            return True, f"killed by {rule.test} under {', '.join(policies)}"
        return False, f"{rule.test} fails, but loses nothing\n{done.stdout}"


def main() -> int:
    options = parse_options()
    rules = [rule for rule in RULES if not options.only or rule.name in options.only]
    trials = None if options.list else Trials(Workshop(options.build, options.work))
    failed = 0
    for rule in rules:
        if complaint := rule.complaint():
            passed, text = False, complaint
        elif trials:
            passed, text = trials.judge(rule)
        else:
            passed, text = True, f"{rule.statement} ({rule.test})"
        print(f"{'' if passed else 'FAIL '}{rule.name}: {text}", flush=True)
        failed += not passed
    print(f"{len(rules) - failed} passed, {failed} failed")
    return int(failed > 0)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
