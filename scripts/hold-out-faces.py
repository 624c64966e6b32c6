"""Writes manifests of the public training sets. anfenet learns from network.csv, and settings are chosen on
held-out.csv. The ready model is fitted on ready.csv, a part of that. A file's name decides where it goes."""

import argparse
import csv
import zlib
from collections.abc import Iterator
from pathlib import Path

# An image, its label and its age band.
Row = tuple[Path, str, str]

# The lowest age of each of FairFace's bands.
AGE_BANDS = {0: "0-2", 3: "3-9"} | {age: f"{age}-{age + 9}" for age in range(10, 70, 10)} | {70: "70+"}


# The ready model gets all of these that are held out: children are the hardest faces, and the rarest.
YOUNG_BANDS = {"0-2", "3-9", "10-19"}


def age_band(age: int) -> str:
    return AGE_BANDS[max(lowest for lowest in AGE_BANDS if lowest <= age)]


def fairface(folder: Path) -> Iterator[Row]:
    with (folder / "fairface_label_train.csv").open() as table:
        for row in csv.DictReader(table):
            yield folder / row["file"], row["gender"].lower(), row["age"].replace("more than 70", "70+")


def utkface(folder: Path) -> Iterator[Row]:
    for path in sorted(folder.glob("*.jpg")):
        age, gender, *_ = path.name.split("_")
        yield path, {"0": "male", "1": "female"}[gender], age_band(int(age))


def aaf(folder: Path) -> Iterator[Row]:
    for path in sorted(folder.glob("*/*.jpg")):
        yield path, path.parent.name, age_band(int(path.stem.split("A")[1]))


def celeba(folder: Path) -> Iterator[Row]:
    for path in sorted(folder.glob("*/*.jpg")):
        yield path, path.parent.name, ""


# Each set's reader, the percent of it that is held out, and the percent for the ready model. Only FairFace
# has children, and only All-Age-Faces shows hair and shoulders, so those two give most.
DATASETS = {
    "fairface": (fairface, 10, 4),
    "aaf": (aaf, 15, 15),
    "utkface": (utkface, 8, 3),
    "celeba": (celeba, 3, 0),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faces", type=Path, help=f"a folder with {', '.join(DATASETS)}")
    parser.add_argument("output", type=Path, help="the folder for the manifests")
    arguments = parser.parse_args()

    parts: dict[str, list[tuple[Path, str, str, str]]] = {"network": [], "held-out": [], "ready": []}
    for name, (read, held_out_percent, ready_percent) in DATASETS.items():
        for path, label, band in read(arguments.faces.resolve() / name):
            row, percentile = (path, label, band, name), zlib.crc32(path.name.encode()) % 100
            parts["held-out" if percentile < held_out_percent else "network"].append(row)
            is_young = name == "fairface" and band in YOUNG_BANDS
            if percentile < (held_out_percent if is_young else ready_percent):
                parts["ready"].append(row)
    for part, rows in parts.items():
        with (arguments.output / f"{part}.csv").open("w", newline="") as manifest:
            csv.writer(manifest).writerows([("path", "label", "age_band", "source"), *rows])


if __name__ == "__main__":
    main()
