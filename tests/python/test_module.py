"""The Python module, against the commands. ctest puts both on their paths."""

import json
import os
import runpy
import signal
import subprocess
import sys
import threading
from pathlib import Path

import cv2
import numpy as np
import pandas as pd
import pytest

import anfe

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "data/sample"
PHOTO = SAMPLE / "test/female/01.jpg"
OFFLINE = {"detector": "hog", "embedder": "anfenet"}


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture(scope="module")
def predictor():
    return anfe.Predictor("fast", detector="hog")


def command(*words):
    return subprocess.run([str(word) for word in words], check=True, capture_output=True, text=True).stdout


def rgb(path):
    return cv2.imread(str(path))[:, :, ::-1]


def separable(count, seed):
    embeddings = np.random.default_rng(seed).normal(size=(count, 8))
    labels = np.array(["female", "male"] * (count // 2))
    embeddings[:, 0] += np.where(labels == "female", 5, -5)
    return embeddings, labels


def test_a_path_an_array_and_the_command_agree(predictor):
    printed = json.loads(command("anfe-predict", PHOTO, "-m", "fast", "--detector", "hog"))["faces"][0]
    for image in (PHOTO, str(PHOTO), rgb(PHOTO)):
        result = predictor.predict(image)
        assert result.status == "ok"
        face = result.faces[0]
        assert (face.label, list(face.box)) == ("female", printed["box"])
        assert face.p_female == pytest.approx(printed["p_female"], abs=1e-5)


def test_an_image_without_a_face_is_a_result(predictor):
    assert predictor.predict(np.zeros((80, 80), np.uint8)).status == "no_face"
    assert predictor.predict("absent.jpg").status == "unreadable"


def test_pandas_takes_the_predictions(predictor):
    table = pd.DataFrame(predictor.table(SAMPLE / "test"))
    command_line = ("anfe-predict", SAMPLE / "test", "-m", "fast", "--detector", "hog", "--format", "csv")
    Path("printed.csv").write_text(command(*command_line))
    pd.testing.assert_frame_equal(table, pd.read_csv("printed.csv", keep_default_na=False))
    assert list(pd.DataFrame(predictor.predict_all([PHOTO]))["status"]) == ["ok"]
    assert list(pd.DataFrame(predictor.predict(PHOTO).faces)["label"]) == ["female"]


def test_a_model_and_its_results_are_those_of_the_commands():
    model = anfe.build(SAMPLE / "train", sizes=[5], **OFFLINE)
    model.save("module.json")
    command(
        "anfe-build",
        SAMPLE / "train",
        "-o",
        "command.json",
        "--sizes",
        5,
        "--detector=hog",
        "--embedder=anfenet",
    )
    assert Path("module.json").read_text() == Path("command.json").read_text()

    results = anfe.evaluate(SAMPLE / "test", anfe.load_model("module.json"))
    command("anfe-eval", SAMPLE / "test", "-m", "command.json", "-o", "results.json")
    stored = json.loads(Path("results.json").read_text())
    assert list(pd.DataFrame(results.summary)["auc"]) == [row["auc"] for row in stored["summary"]]
    assert list(pd.DataFrame(results.images)["p_female"]) == [image["p_female"] for image in stored["images"]]


def test_arrays_of_images_give_the_embeddings_of_their_files():
    from_files = anfe.embed(SAMPLE / "train", **OFFLINE)
    index = pd.DataFrame(from_files.index)
    images = [rgb(path) for path in index["path"]] + [np.zeros((80, 80, 3), np.uint8)]
    from_arrays = anfe.embed(images, [*index["label"], "male"], **OFFLINE)
    assert from_arrays["anfenet"].shape == (len(index), 128)
    np.testing.assert_allclose(from_arrays["anfenet"], from_files["anfenet"], atol=1e-4)
    assert [image["status"] for image in from_arrays.skipped] == ["no_face"]
    assert anfe.Predictor(anfe.build(from_arrays)).predict(PHOTO).faces[0].label == "female"


def test_embeddings_from_elsewhere_are_a_dataset():
    train, train_labels = separable(40, seed=0)
    test, test_labels = separable(20, seed=1)
    model = anfe.build(train, train_labels)
    results = anfe.evaluate(np.vstack([test, train[:2]]), model, [*test_labels, *train_labels[:2]])
    assert (results.main["images"], results.main["accuracy"]) == (20, 1.0)
    assert [image.get("left_out") for image in results.images[-3:]] == [None] + ["trained_on_image"] * 2


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: anfe.build(*separable(10, 0), jbos=2), TypeError, "jbos"),
        (lambda: anfe.build(*separable(10, 0), jobs="two"), TypeError, "jobs"),
        (lambda: anfe.build(*separable(10, 0), jobs=0), ValueError, "`jobs`"),
        (lambda: anfe.build(separable(10, 0)[0], [0, 1] * 5), ValueError, "either class"),
        (lambda: anfe.build(separable(10, 0)[0], ["male"]), ValueError, "10 rows, but 1 label"),
        (lambda: anfe.build(np.full((2, 2), np.nan), ["male", "female"]), anfe.Error, "row 0"),
        (lambda: anfe.build(SAMPLE, ["male"]), ValueError, "has its own"),
        (lambda: anfe.embed(SAMPLE, split="dev", **OFFLINE), ValueError, "`split` train"),
        (lambda: anfe.Predictor("absent.json"), anfe.Error, "absent.json"),
        (lambda: anfe.Predictor("fast", detector="hog").predict(np.zeros((9, 9, 3))), ValueError, "uint8"),
    ],
)
def test_bad_input_is_named(call, error, words):
    with pytest.raises(error, match=words) as raised:
        call()
    assert "--" not in str(raised.value)


def test_nothing_is_printed_and_nothing_changes_for_others(capfd):
    before = (dict(os.environ), cv2.getNumThreads(), signal.getsignal(signal.SIGINT))
    anfe.build(SAMPLE / "train", **OFFLINE)
    assert capfd.readouterr() == ("", "")
    assert (dict(os.environ), cv2.getNumThreads(), signal.getsignal(signal.SIGINT)) == before


def test_ctrl_c_stops_the_work_and_the_predictor_goes_on(predictor):
    # The timer's thread can run only if the GIL is released. The whole list would take many minutes.
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        predictor.predict_all([str(PHOTO)] * 100_000)
    assert predictor.predict(PHOTO).status == "ok"


def test_the_example_runs(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["notebook.py", str(SAMPLE)])
    runpy.run_path(str(ROOT / "examples/notebook.py"))
    assert capsys.readouterr().out.splitlines()[-1].startswith("female 0.9")
