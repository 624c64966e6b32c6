"""Times ANFE beside its peers on the same images and weights, and prints the ratios. bench/run calls it."""

import argparse
import csv
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

HERE = Path(__file__).resolve().parent
COMMANDS = HERE.parent / "build" / "bin"
CORES = len(os.sched_getaffinity(0))
CPU = Path("/proc/cpuinfo").read_text()

# By path: an embedding, a label, or None.
Answers = dict[str, Any]


@dataclass
class Contest:
    peer: str
    command: str
    least_ratio: float | None = None  # below this many times the tuned peer, the run fails
    least_plain_ratio: float | None = None  # the same for the peer at its defaults


@dataclass
class Score:
    speed: float  # images a second
    accuracy: float

    def __str__(self) -> str:
        return f"{self.speed:.1f} ({self.accuracy:.1f}%)"


def with_vnni(ratio: float) -> float | None:
    return ratio if "_vnni" in CPU else None


ARCFACE = "anfe-embed --detector retinaface --embedder arcface"
FACENET = "anfe-embed --detector centerface --embedder facenet512"
DLIB = "anfe-embed --detector centerface --embedder dlib"
INT8 = "--precision int8"
CONTESTS = [
    Contest("insightface", ARCFACE, least_plain_ratio=3 if "avx512f" in CPU else 2),
    Contest("insightface", f"{ARCFACE} --precision bf16", least_plain_ratio=5),
    Contest("insightface", f"{ARCFACE} {INT8}", with_vnni(2.5)),
    Contest("deepface-facenet", FACENET, least_plain_ratio=5),
    Contest("deepface-facenet", f"{FACENET} --precision bf16"),
    Contest("deepface-facenet", f"{FACENET} {INT8}", with_vnni(3.5)),
    Contest("deepface-dlib", DLIB, least_plain_ratio=15),
    Contest("deepface-dlib", f"{DLIB} {INT8}", with_vnni(12)),
    Contest("gender-cnn", "anfe-predict -m fast", 2),
    Contest("gender-cnn", f"anfe-predict -m fast {INT8}"),
    Contest("gender-cnn", "anfe-predict", least_plain_ratio=1),
    Contest("gender-cnn", f"anfe-predict {INT8}", least_plain_ratio=with_vnni(1.5)),
    Contest("insightface-fastest", f"anfe-embed --detector yunet --embedder arcface {INT8}"),
    Contest("deepface-facenet-fastest", f"anfe-embed --detector yunet --embedder facenet512 {INT8}"),
    Contest("deepface-dlib-fastest", f"anfe-embed --detector yunet --embedder dlib {INT8}"),
    Contest("gender-cnn-fastest", f"anfe-predict -m fast {INT8}"),
]


def accuracy(answers: Answers) -> float:
    """Over all images, so one without a face is an error. Embeddings get the paper's rule, with each face
    left out of its own class's average."""
    truth = {path: Path(path).parent.name for path in answers}
    found = {path: answer for path, answer in answers.items() if answer is not None}
    if all(isinstance(answer, str) for answer in found.values()):
        return 100 * len([path for path, label in found.items() if truth[path] == label]) / len(answers)
    vectors = np.array(list(found.values()))
    female = np.array([truth[path] == "female" for path in found])

    def closeness(members: Any) -> Any:
        sums = vectors[members].sum(0) - vectors * members[:, None]
        return (vectors * sums).sum(1) / np.linalg.norm(sums, axis=1)

    return 100 * int(((closeness(female) > closeness(~female)) == female).sum()) / len(answers)


def run_peer(peer: str, weights: Path, images: list[str], tuned: bool, work: Path) -> Score:
    package = next(name for name in ("insightface", "deepface", "gender-cnn") if peer.startswith(name))
    python = Path(os.environ["ANFE_PEERS"]) / package / "bin/python"
    threads = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"} if tuned else {}
    count = CORES if tuned else 1
    processes = []
    with (work / "peer.log").open("w") as log:
        for i in range(count):
            (work / f"list{i}").write_text("\n".join(images[i::count]))
            command = [
                python,
                "-B",
                HERE / "peers.py",
                peer,
                weights,
                work / f"list{i}",
                *["--tuned"] * tuned,
            ]
            pipe = subprocess.PIPE
            environment = os.environ | threads
            processes.append(
                subprocess.Popen(
                    list(map(str, command)), stdin=pipe, stdout=pipe, stderr=log, env=environment
                )
            )
    for process in processes:
        if not (process.stdout and process.stdout.readline()):
            sys.exit(f"{peer} did not start:\n{(work / 'peer.log').read_text()}")
    for process in processes:
        assert process.stdin
        process.stdin.close()
    results = [json.load(process.stdout) for process in processes if process.stdout]
    answers = {path: answer for result in results for path, answer in result["answers"].items()}
    return Score(len(images) / max(result["seconds"] for result in results), accuracy(answers))


def run_anfe(command: str, weights: Path, images: list[str], work: Path, runs: int) -> tuple[float, Answers]:
    """The median images a second of the whole process, start-up included, and the answers."""
    name, *options = command.split()
    inputs = [str(work / "images.csv"), "-o", str(work / "out")] if name == "anfe-embed" else ["-"]
    line = [
        str(COMMANDS / name),
        *inputs,
        *options,
        "--faces=largest",
        f"--models={weights}",
        "--no-cache",
        "-q",
    ]

    def run_on(paths: list[str]) -> str:
        with (work / "images.csv").open("w") as manifest:
            csv.writer(manifest).writerows([["path"], *([path] for path in paths)])
        return subprocess.run(
            line, input="\n".join(paths), stdout=subprocess.PIPE, text=True, check=True
        ).stdout

    if INT8 in command:  # a network is quantised once, at its first use
        run_on(spread_over(images, 50))
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        output = run_on(images)
        seconds.append(time.perf_counter() - start)

    answers: Answers = dict.fromkeys(images)
    if name == "anfe-embed":
        vectors = np.load(work / "out" / f"{options[options.index('--embedder') + 1]}.npy")
        with (work / "out/index.csv").open() as index:
            for row, vector in zip(csv.DictReader(index), vectors, strict=True):
                answers[os.path.normpath(work / "out" / row["path"])] = vector
    else:
        for record in map(json.loads, output.splitlines()):
            answers[record["path"]] = record["faces"][0]["label"] if record["faces"] else None
    return len(images) / statistics.median(seconds), answers


def spread_over(images: list[str], count: int) -> list[str]:
    return [images[i * len(images) // count] for i in range(count)] if count < len(images) else images


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument(
        "weights", type=Path, help="as for ANFE_MODELS; timing/ in it serves InsightFace if present"
    )
    parser.add_argument("images", type=Path, help="JPEG files in folders named female and male")
    parser.add_argument("--count", type=int, default=1000, help="images (default: 1000)")
    parser.add_argument("--slow-count", type=int, default=1000, help="of those, for InsightFace and DeepFace")
    parser.add_argument(
        "--runs", type=int, default=3, help="of each ANFE command; the median counts (default: 3)"
    )
    parser.add_argument("--peer", action="append", choices=sorted({contest.peer for contest in CONTESTS}))
    arguments = parser.parse_args()
    images = spread_over(
        sorted(str(path) for path in arguments.images.resolve().rglob("*.jpg")), arguments.count
    )

    print(f"{len(images)} images, {CORES} cores. Images a second, with accuracy in brackets.\n")
    print("| ANFE | | Peer | Tuned | Ratio | At its defaults | Ratio |\n|---|--:|---|--:|--:|--:|--:|")
    too_slow = []
    peers: dict[str, dict[str, Score]] = {}
    speeds: dict[tuple[str, str], float] = {}
    for contest in CONTESTS:
        if arguments.peer and contest.peer not in arguments.peer:
            continue
        if "bf16" in contest.command and "_bf16" not in CPU:
            print(f"| `{contest.command}` | this CPU has no BF16 | | | | | |")
            continue
        timing = arguments.weights / "timing"
        weights = timing if contest.peer == "insightface" and timing.is_dir() else arguments.weights
        shared = (
            images if contest.peer.startswith("gender-cnn") else spread_over(images, arguments.slow_count)
        )
        with tempfile.TemporaryDirectory() as folder:
            work = Path(folder).resolve()
            if contest.peer not in peers:
                ways = ["tuned"] if contest.peer.endswith("-fastest") else ["tuned", "plain"]
                peers[contest.peer] = {
                    way: run_peer(contest.peer, weights, shared, way == "tuned", work) for way in ways
                }
            speed, answers = run_anfe(contest.command, weights, images, work, arguments.runs)
        speeds[contest.peer, contest.command] = speed
        rivals = peers[contest.peer]
        cells = [
            f"`{contest.command}`",
            str(Score(speed, accuracy({path: answers[path] for path in shared}))),
            contest.peer,
        ]
        for way, least in [("tuned", contest.least_ratio), ("plain", contest.least_plain_ratio)]:
            cells += [str(rivals[way]), f"{speed / rivals[way].speed:.2f}x"] if way in rivals else ["", ""]
            if least is not None and speed / rivals[way].speed < least:
                too_slow.append(contest.command)
        print(f"| {' | '.join(cells)} |", flush=True)
        # Without VNNI there are no ratios for int8, but it must not lose to fp32 by more than timings vary.
        in_fp32 = speeds.get((contest.peer, contest.command.removesuffix(f" {INT8}")), 0)
        if "_vnni" not in CPU and speed < 0.95 * in_fp32:
            too_slow.append(contest.command)
    for command in too_slow:
        print(f"Slower than it should be: {command}", file=sys.stderr)
    return int(bool(too_slow))


if __name__ == "__main__":
    sys.exit(main())
