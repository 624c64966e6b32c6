#!/usr/bin/env python3
"""Copies the images that the documented figures use out of the public downloads.

    scripts/gather-benchmarks.py FACES --aaf DIR --lfw DIR --utkface DIR --fairface DIR

Each DIR is searched at any depth. Where several files have the listed name, as FairFace's two paddings do,
the one with the listed digest is taken.
"""

import argparse
import hashlib
import shutil
import sys
from collections import defaultdict
from pathlib import Path

IMAGE_LIST = Path(__file__).resolve().parent.parent / "data/benchmarks/images.txt"
LABEL_FILES = {
    "aaf": [],
    "lfw": ["female_names.txt", "male_names.txt"],
    "utkface": [],
    "fairface": ["fairface_label_train.csv", "fairface_label_val.csv"],
}


def gather(name: str, download: Path, faces: Path) -> bool:
    """Copies one dataset's part, and tells whether nothing was missing."""
    by_name: dict[str, list[Path]] = defaultdict(list)
    for path in sorted(download.rglob("*")):
        by_name[path.name].append(path)
    listed = [line.split() for line in IMAGE_LIST.read_text().splitlines()]
    wanted = {Path(path): digest for digest, path in listed if path.startswith(f"{name}/")}
    wanted |= {Path(name, file): "" for file in LABEL_FILES[name]}

    missing = different = 0
    for path, digest in wanted.items():
        found = by_name[path.name]
        if name == "fairface" and digest:  # its numbers start again in each part
            found = [file for file in found if file.parent.name == path.parent.name]
        same = [file for file in found if hashlib.sha256(file.read_bytes()).hexdigest().startswith(digest)]
        missing += not found
        different += bool(found) and not same
        if found and not (faces / path).exists():
            (faces / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile((same or found)[0], faces / path)
    print(f"{name}: {len(wanted)} files, {missing} missing, {different} with other bytes")
    return missing == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("faces", type=Path)
    for name in LABEL_FILES:
        parser.add_argument(f"--{name}", type=Path, metavar="DIR")
    arguments = vars(parser.parse_args())
    complete = [gather(name, arguments[name], arguments["faces"]) for name in LABEL_FILES if arguments[name]]
    if not complete:
        parser.error("give at least one download")
    return 0 if all(complete) else 1


if __name__ == "__main__":
    sys.exit(main())
