"""What the checks share: running ANFE's commands, and keeping the verdicts."""

import csv
import json
import os
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

AAF = Path(os.environ["ANFE_FACES"]).resolve() / "aaf" / "test"

# numpy.ndarray and parsed JSON. The linter's environment has no NumPy.
Array = Any
Json = Any


def run(*command: str | Path) -> str:
    return subprocess.run([*command, "--quiet"], check=True, stdout=subprocess.PIPE, text=True).stdout


def index_of(embeddings: Path) -> list[dict[str, str]]:
    """A record for each row of the folder's arrays."""
    with (embeddings / "index.csv").open() as file:
        return list(csv.DictReader(file))


@dataclass
class Harness:
    folder: Path
    embed_options: list[str]
    failures: list[str] = field(default_factory=list)

    def verdict(self, passed: bool, text: str) -> None:
        print("ok  " if passed else "FAIL", text, flush=True)
        if not passed:
            self.failures.append(text)

    def some_of_aaf(self, per_class: int) -> Path:
        """A manifest of images that are spread evenly over the ages."""
        manifest = self.folder / f"aaf-{per_class}.csv"
        with manifest.open("w") as file:
            table = csv.writer(file)
            table.writerow(["path", "label"])
            for label in ("female", "male"):
                images = sorted((AAF / label).iterdir())
                table.writerows([images[i * len(images) // per_class], label] for i in range(per_class))
        return manifest

    def embed(self, dataset: Path, embedders: str, *options: str) -> Path:
        output = self.folder / "-".join([dataset.stem, embedders, *options])
        if not output.exists():
            run("anfe-embed", dataset, "-o", output, "--embedder", embedders, *self.embed_options, *options)
        return output

    def compare(self, embeddings: Path, recipe: str | Path, *options: str) -> Json:
        """Without the cache, which would give an earlier build's trainings."""
        output = self.folder / "results.json"
        run("anfe-compare", embeddings, "--recipe", recipe, "-o", output, "--no-cache", *options)
        return json.loads(output.read_text())

    def features_for(self, recipe: str, dataset: Path = AAF) -> Path:
        if recipe == "bagging":
            return self.embed(dataset, "masked_lbp,masked_gabor,masked_hog", "--detector", "haar")
        embedders = {
            "anfe": "dlib,arcface,facenet512,dinov2",
            "fusion": "hog,lbp,grey,vgg16",
            "synthetic": "rgb",
        }
        return self.embed(dataset, embedders[recipe])
