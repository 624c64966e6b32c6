"""Run by scripts/check-comparison."""

import argparse
import sys
import tempfile
from pathlib import Path

from classifiers import check_chance, check_folds, check_speed
from descriptors import check_descriptors
from harness import Harness

CHECKS = {
    "descriptors": check_descriptors,
    "folds": check_folds,
    "speed": check_speed,
    "chance": check_chance,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/check-comparison")
    parser.add_argument("checks", nargs="*", choices=list(CHECKS), help="default: all")
    parser.add_argument("--cache", required=True, help="keeps the features between runs")
    parser.add_argument("--precision", default="fp32", help="of the networks that give the features")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        harness = Harness(Path(folder), ["--cache", arguments.cache, "--precision", arguments.precision])
        for name in arguments.checks or CHECKS:
            CHECKS[name](harness)
    return 1 if harness.failures else 0


if __name__ == "__main__":
    sys.exit(main())
