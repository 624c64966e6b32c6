"""Times the commands on large made-up inputs, and prints their seconds and peak memory.

It needs NumPy, and scikit-learn for the case `svm`. FOLDER keeps the inputs for later runs.
"""

import argparse
import hashlib
import json
import os
import shutil
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

COMMANDS = Path(__file__).resolve().parent.parent / "build" / "bin"
HEADER = (
    "path,label,row,dataset_row,digest,status,reason,detector,"
    "x,y,width,height,score,rotation,square_box,landmarks\n"
)


def write_embeddings(folder: Path, count: int, widths: dict[str, int], seed: int) -> None:
    """As anfe-embed does. The classes overlap, so that the best accuracy of one embedder is 97.7%."""
    folder.mkdir(parents=True, exist_ok=True)
    random = np.random.default_rng(seed)
    digests = {}
    for name, width in widths.items():
        vectors = random.standard_normal((count, width), dtype=np.float32)
        vectors += 1
        vectors[::2, :16] += 1
        np.save(folder / f"{name}.npy", vectors)
        with (folder / f"{name}.npy").open("rb") as array:
            digests[name] = hashlib.file_digest(array, "sha256").hexdigest()
    with (folder / "index.csv").open("w") as index:
        index.write(HEADER)
        for i in range(count):
            label = "male" if i % 2 else "female"
            index.write(f"{i}.jpg,{label},{i},{i},sha256:{seed}{i:015x},ok,,none,0,0,150,150,1,0,0,\n")
    (folder / "skipped.csv").write_text(HEADER)
    description = {
        "format": 1,
        "shard": 0,
        "shards": 1,
        "dataset_images": count,
        "dataset_digest": str(seed),
        "omitted": dict.fromkeys(["missing_files", "unknown_labels", "conflicting_labels", "repeats"], 0),
        "settings": {"detectors": ["none"], "detector_weights": {}, "datasets": [folder.name]},
        "embedders": {name: {"fingerprint": "synthetic"} for name in widths},
        "sha256": digests,
    }
    (folder / "embedding.json").write_text(json.dumps(description))


@dataclass
class Case:
    folder: Path
    commands: Path

    def embeddings(self, name: str, count: int, widths: dict[str, int]) -> None:
        """`name` is "train" or "test"."""
        if not (self.folder / name / "embedding.json").exists():
            write_embeddings(self.folder / name, count, widths, seed=int(name == "test"))

    def time(self, command: str, *files: str) -> None:
        """GNU time measures it, since a child of Python would count Python's memory as its own."""
        program, *words = command.split()
        figures = self.folder / "time.txt"
        timer: list[str | Path] = ["/usr/bin/time", "--format", "%e %U %S %M", "--output", figures]
        run = subprocess.run(
            [*timer, self.commands / program, *words, *files], cwd=self.folder, capture_output=True, text=True
        )
        if run.returncode != 0:
            raise SystemExit(f"{command}: {run.stderr}")
        seconds, user, system, kibibytes = map(float, figures.read_text().split())
        self.show(command, seconds, user + system, f"{kibibytes * 1024 / 1e6:.0f} MB")

    def show(self, work: str, seconds: float, cpu_seconds: float, memory: str = "") -> None:
        print(f"| {self.folder.name} | {work} | {seconds:.1f} | {cpu_seconds:.1f} | {memory} |", flush=True)


def million(case: Case) -> None:
    """A million vectors of 128 values."""
    for name in ("train", "test"):
        case.embeddings(name, 1_000_000, {"dlib": 128})
    case.time("anfe-build train -o model.json")
    case.time("anfe-eval test -m model.json -o results.json")


def wide(case: Case) -> None:
    """200,000 vectors each of 768 and 512 values."""
    case.embeddings("train", 200_000, {"siglip": 768, "arcface": 512})
    case.time("anfe-build train -o model.json")
    case.time("anfe-compare train --embedder siglip,arcface")


def svm(case: Case) -> None:
    """20,000 vectors of 512 values. ANFE fits six machines, five of them for calibration, and SVC one."""
    from sklearn.preprocessing import MinMaxScaler
    from sklearn.svm import SVC

    case.embeddings("train", 20_000, {"arcface": 512})
    case.time("anfe-build train -o model.json --classifier svm --sizes all --jobs 1")
    vectors = MinMaxScaler().fit_transform(np.load(case.folder / "train" / "arcface.npy"))
    peer = SVC(C=10, gamma=1 / vectors.var(axis=0).sum(), cache_size=1000)
    start, cpu_start = time.perf_counter(), time.process_time()
    peer.fit(vectors, np.arange(len(vectors)) % 2)
    case.show("scikit-learn's SVC.fit", time.perf_counter() - start, time.process_time() - cpu_start)


def report(case: Case) -> None:
    """100 results files, each of 2,000 images and three embedders."""
    for name in ("train", "test"):
        case.embeddings(name, 2_000, {"dlib": 128, "facenet512": 512, "arcface": 512})
    case.time("anfe-build train -o model.json")
    case.time("anfe-eval test -m model.json -o results.json")
    files = [f"run-{number}.json" for number in range(100)]
    for file in files:
        shutil.copy(case.folder / "results.json", case.folder / file)
    case.time("anfe-report --html page.html", *files)
    print(f"| | The page has {os.path.getsize(case.folder / 'page.html') / 1e6:.1f} MB | | | |")


CASES: dict[str, Callable[[Case], None]] = {case.__name__: case for case in (million, wide, svm, report)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--case", action="append", choices=CASES, help="run this case, not all")
    parser.add_argument("--commands", type=Path, default=COMMANDS, help="the folder of the commands")
    options = parser.parse_args()
    print("| Case | Work | Seconds | CPU-seconds | Peak memory |\n|---|---|--:|--:|--:|")
    for name in options.case or CASES:
        CASES[name](Case(options.folder.resolve() / name, options.commands.resolve()))


if __name__ == "__main__":
    main()
