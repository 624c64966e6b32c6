"""The checks behind scripts/check-cleaning, which sets up what they need."""

import argparse
import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

Row = dict[str, str]


def anfe_dataset(*arguments: object) -> None:
    subprocess.run(["anfe-dataset", *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def read_rows(manifest: Path) -> list[Row]:
    """The rows, with absolute paths."""
    with manifest.open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        row["path"] = os.path.normpath(manifest.parent / row["path"])
    return rows


def write_rows(manifest: Path, rows: list[Row]) -> None:
    with manifest.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def report(passed: bool, text: str) -> bool:
    print("ok  " if passed else "MISS", text, flush=True)
    return passed


def resized_copy(row: Row, target: Path, chance: random.Random) -> Row:
    image = Image.open(row["path"]).convert("RGB")
    scale = chance.uniform(0.4, 0.9)
    method = chance.choice([Image.Resampling.BILINEAR, Image.Resampling.LANCZOS])
    size = (round(image.width * scale), round(image.height * scale))
    image.resize(size, method).save(target, quality=chance.randint(50, 90))
    return row | {"path": str(target)}


def check_labels(work: Path, dataset: Path, seed: int, options: list[str]) -> bool:
    # A split that keeps all is a manifest of the dataset, whatever its layout.
    anfe_dataset("split", dataset, "-o", work, "--folds=2", "--keep-all", "--no-cache")
    rows = read_rows(work / "all.csv")
    chance = random.Random(seed)
    chance.shuffle(rows)
    flip_count = round(0.03 * len(rows))
    flipped, rest = rows[:flip_count], rows[flip_count:]
    for row in flipped:
        row["label"] = "male" if row["label"] == "female" else "female"
    copies = [resized_copy(rest[i], work / f"{i}.jpg", chance) for i in range(50)]
    write_rows(work / "planted.csv", rows + copies)

    anfe_dataset("clean", work / "planted.csv", "-o", work / "clean.csv", *options)
    flagged = {row["path"] for row in read_rows(work / "clean.csv") if row["flag"]}
    aside = {row["path"]: row["reason"] for row in read_rows(work / "clean.aside.csv")}
    flips_found = sum(row["path"] in flagged for row in flipped)
    copies_found = sum(aside.get(row["path"]) == "near_duplicate" for row in copies)
    rest_flagged = sum(row["path"] in flagged for row in rest)
    rest_aside = sum(row["path"] in aside for row in rest)
    share = (rest_flagged + rest_aside) / len(rest)
    results = [
        report(
            flips_found >= 0.9 * flip_count,
            f"{flips_found} of {flip_count} flipped labels are flagged",
        ),
        report(copies_found == 50, f"{copies_found} of 50 copies are near duplicates"),
        report(
            share < 0.04,
            f"{share:.2%} of the other {len(rest)} images are flagged ({rest_flagged}) "
            f"or set aside ({rest_aside})",
        ),
    ]
    return all(results)


def check_speed(work: Path, seed: int) -> bool:
    """All hashes differ, which is the slowest case, but for 100 pairs."""
    chance = random.Random(seed)
    rows = []
    for i in range(100_000):
        path = work / f"{i}.png"
        if i % 1000 == 1:
            Image.open(work / f"{i - 1}.png").save(path, compress_level=0)
        else:
            Image.frombytes("L", (16, 16), chance.randbytes(256)).save(path)
        rows.append({"path": path.name, "label": chance.choice(["female", "male"])})
    write_rows(work / "many.csv", rows)

    split = ["split", work / "many.csv", "-o", work / "parts", "--folds=10", "--quiet"]
    split += ["--keep-all", "--cache", work / "cache"]
    anfe_dataset(*split)
    start = time.monotonic()
    anfe_dataset(*split)
    seconds = time.monotonic() - start
    fold = {Path(r["path"]).stem: r["fold"] for r in read_rows(work / "parts/all.csv")}
    together = sum(fold[str(i)] == fold[str(i + 1)] for i in range(0, 100_000, 1000))
    return report(
        seconds < 60 and together == 100,
        f"100,000 hashed images are split in {seconds:.1f} s, "
        f"with {together} of 100 pairs of copies in one fold",
    )


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/check-cleaning", allow_abbrev=False)
    parser.add_argument("--only", choices=["labels", "speed"])
    parser.add_argument("--dataset", default="aaf/train", help="inside $ANFE_FACES")
    parser.add_argument("--seed", type=int, default=0)
    arguments, clean_options = parser.parse_known_args()
    dataset = Path(os.environ["ANFE_FACES"], arguments.dataset).resolve()
    passed = True
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder).resolve()
        if arguments.only != "speed":
            passed &= check_labels(work, dataset, arguments.seed, clean_options)
        if arguments.only != "labels":
            passed &= check_speed(work, arguments.seed)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
