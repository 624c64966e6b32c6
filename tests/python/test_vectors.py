"""Vectors that NumPy and pandas wrote, and the options for a user's own tables."""

import json
import re
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import anfe

ROOT = Path(__file__).parents[2]
LABELS = ["female", "male"] * 10


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def embeddings():
    values = np.random.default_rng(0).normal(size=(20, 19))
    values[::2, 0] += 9
    return values


def save(values, **columns):
    Path("vectors").mkdir(exist_ok=True)
    np.save("vectors/mine.npy", values)
    pd.DataFrame(columns or {"label": LABELS}).to_csv("vectors/index.csv")


def test_the_lines_in_the_docs_lead_to_a_model(embeddings):
    section = (ROOT / "docs/datasets.md").read_text().split("## Vectors made elsewhere")[1]
    lines = re.search(r"```python\n(.*?)```", section, re.DOTALL)[1]
    exec(lines, {"Path": Path, "numpy": np, "pandas": pd, "embeddings": embeddings, "labels": LABELS})
    subprocess.run(re.search(r"^    (anfe-build .*)", section, re.MULTILINE)[1].split(), check=True)
    averages = json.loads(Path("model.json").read_text())["mynet"]["average"]["all"]
    assert averages["female"] == pytest.approx(embeddings[::2].mean(axis=0), abs=1e-5)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("kind", ["<f2", ">f2", "<f4", ">f4", "<f8", ">f8"])
def test_every_float_and_order_gives_the_same_values(embeddings, kind, order):
    values = embeddings.astype(kind, order=order)
    save(values)
    assert np.array_equal(anfe.embed("vectors")["mine"], values.astype("float32"))
    values[13, 17] = np.inf
    save(values)
    with pytest.raises(anfe.Error, match="row 13"):
        anfe.build("vectors")


@pytest.mark.parametrize("version", [(2, 0), (3, 0)])
def test_later_versions_of_the_format_are_read(embeddings, version):
    save(embeddings)
    with Path("vectors/mine.npy").open("wb") as file:
        np.lib.format.write_array(file, embeddings, version)
    assert np.array_equal(anfe.embed("vectors")["mine"], embeddings.astype("float32"))


@pytest.mark.parametrize(
    ("values", "words"),
    [(np.ones((20, 1, 4)), "20, 1, 4"), (np.ones((20, 4), int), "float32"), (np.ones((20, 0)), "empty")],
)
def test_other_arrays_are_called_what_they_are(values, words):
    save(values)
    with pytest.raises(anfe.Error, match=words):
        anfe.build("vectors")


def test_labels_and_columns_are_dictionaries_or_text(embeddings):
    save(embeddings, y=[1, 0] * 10)
    for labels, columns in [({1: "female", 0: "male"}, {"label": "y"}), ("1=female,0=male", "label=y")]:
        assert [row["label"] for row in anfe.embed("vectors", labels, columns=columns).index] == LABELS
    unexplained = anfe.embed("vectors", columns="label=y")
    assert anfe.build(unexplained, labels={1: "female", 0: "male"}).embedders == ["mine"]
    with pytest.raises(anfe.Error, match="`labels`"):
        anfe.build("vectors", columns="label=y")
