"""Times backbones from the hub in ANFE and in transformers, on the same cores and pictures.

    pip install torch torchvision transformers pillow
    python bench/backbones.py IMAGES [REPOSITORY...] [--count N] [--runs N]

Both sides read pictures of the network's size from files, and neither looks for faces. ANFE's time is that
of the whole command, less that of the same command on one picture a core. transformers' start and a first
picture are not timed, and it gets the best of several ways to use the cores. The exit status is 1 if ANFE
is slower.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch
import transformers
from PIL import Image

ANFE_EMBED = Path(__file__).resolve().parents[1] / "build" / "bin" / "anfe-embed"
REPOSITORIES = ["facebook/dinov2-base", "google/siglip2-base-patch16-224", "google/vit-base-patch16-224"]
CORES = len(os.sched_getaffinity(0))
SIDE = 224

# The pictures in a batch, and how many batches run at once. Those share the cores.
WAYS = {"one by one": (1, 1), "batches of 16": (16, 1), "batches of 8, one a core": (8, CORES)}


def seconds_of(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def write_pictures(photos: list[Path], folder: Path) -> list[Path]:
    folder.mkdir()
    for number, photo in enumerate(photos):
        Image.open(photo).convert("RGB").resize((SIDE, SIDE)).save(folder / f"{number}.jpg", quality=95)
    return sorted(folder.iterdir())


def time_anfe(repository: str, folder: Path) -> float:
    options = ["--detector=none", f"--embedder=hf:{repository}", "--no-cache", "--quiet"]
    with tempfile.TemporaryDirectory() as output:
        command = [str(ANFE_EMBED), str(folder), "-o", output, *options]
        return seconds_of(lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL))


class Peer:
    def __init__(self, repository: str) -> None:
        self.processor = transformers.AutoImageProcessor.from_pretrained(repository)
        model = transformers.AutoModel.from_pretrained(repository)
        self.model = getattr(model, "vision_model", model).eval()

    def embed(self, files: list[Path]) -> None:
        inputs = self.processor([Image.open(file) for file in files], do_resize=False, return_tensors="pt")
        with torch.inference_mode():
            self.model(**inputs)

    def time(self, files: list[Path], batch: int, at_once: int) -> float:
        batches = [files[first : first + batch] for first in range(0, len(files), batch)]
        with ThreadPoolExecutor(
            at_once, initializer=torch.set_num_threads, initargs=(CORES // at_once,)
        ) as pool:
            list(pool.map(self.embed, [files[:1]] * at_once))
            return seconds_of(lambda: list(pool.map(self.embed, batches)))


def milliseconds_a_picture(repository: str, timed: list[Path], work: Path, runs: int) -> dict[str, float]:
    """The best of the runs, in which the sides take turns."""
    peer = Peer(repository)
    time_anfe(repository, work / "few")  # downloads
    seconds: dict[str, list[float]] = {}
    for _ in range(runs):
        for folder in ("few", "all"):
            seconds.setdefault(folder, []).append(time_anfe(repository, work / folder))
        for way, (batch, at_once) in WAYS.items():
            seconds.setdefault(way, []).append(peer.time(timed, batch, at_once))
    best = {"ANFE": min(seconds["all"]) - min(seconds["few"])} | {way: min(seconds[way]) for way in WAYS}
    return {side: 1000 * total / len(timed) for side, total in best.items()}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("images", type=Path, help="a folder with JPEG files")
    parser.add_argument("repositories", nargs="*", default=REPOSITORIES, help=f"models that take {SIDE} px")
    parser.add_argument("--count", type=int, default=32, help="the pictures that are timed")
    parser.add_argument("--runs", type=int, default=2)
    arguments = parser.parse_args()
    photos = sorted(arguments.images.rglob("*.jpg"))[: CORES + arguments.count]
    if len(photos) < CORES + arguments.count:
        sys.exit(f"{arguments.images} has fewer than {CORES + arguments.count} JPEG files")

    ratios = []
    with tempfile.TemporaryDirectory() as work:
        write_pictures(photos[:CORES], Path(work, "few"))
        timed = write_pictures(photos, Path(work, "all"))[CORES:]
        print(f"Milliseconds a picture on {CORES} cores")
        print(f"transformers {transformers.__version__}, torch {torch.__version__}")
        print("| Model | ANFE |", " | ".join(WAYS), "| Speed of ANFE against the best |")
        for repository in arguments.repositories:
            times = milliseconds_a_picture(repository, timed, Path(work), arguments.runs)
            ratios.append(min(times[way] for way in WAYS) / times["ANFE"])
            cells = " | ".join(f"{milliseconds:.0f}" for milliseconds in times.values())
            print(f"| {repository} | {cells} | {ratios[-1]:.2f} |", flush=True)
    sys.exit(min(ratios) < 1)


if __name__ == "__main__":
    main()
