"""The slow checks. scripts/check-full runs them with ANFE_MODELS and ANFE_FACES set."""

import json
import os
import subprocess
from pathlib import Path

import pytest

COMMANDS = Path(__file__).resolve().parents[2] / "build" / "bin"


class Anfe:
    """Runs commands in one folder, through the user's cache, so that a second check is quick."""

    def __init__(self, folder):
        self.folder = folder
        self.faces = Path(os.environ["ANFE_FACES"]).resolve()

    def __call__(self, name, *arguments):
        line = [COMMANDS / f"anfe-{name}", *map(str, arguments)]
        return subprocess.run(line, cwd=self.folder, check=True, stdout=subprocess.PIPE, text=True).stdout

    def evaluate(self, dataset, *arguments):
        self("eval", self.faces / dataset, "-o", "results.json", *arguments)
        results = json.loads((self.folder / "results.json").read_text())
        results["rows"] = {
            "/".join((row["embedder"], row["rule"], row["train_size"])): row
            for row in results["summary"]
            if row["test_size"] == "all"
        }
        return results


@pytest.fixture(scope="session")
def anfe(tmp_path_factory):
    return Anfe(tmp_path_factory.mktemp("anfe"))


@pytest.fixture(scope="session")
def paper(anfe):
    """Both of the paper's algorithms on All-Age-Faces, with every default."""
    anfe("build", anfe.faces / "aaf/train", "-o", "paper.json")
    return anfe.evaluate("aaf/test", "-m", "paper.json")
