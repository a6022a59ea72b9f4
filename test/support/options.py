"""Types of command-line options, for argparse."""

import argparse
import shutil
from pathlib import Path


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text} is not a positive whole number")
    return int(text)


def executable(text: str) -> Path:
    found = shutil.which(text)
    if not found:
        raise argparse.ArgumentTypeError(f"there is no program {text}")
    return Path(found).absolute()


def folder(text: str) -> Path:
    return Path(text).resolve()
