"""Metrics, tests and networks against other libraries' on the same input."""

import json
import os

import dlib
import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy import special, stats
from sklearn import calibration, covariance, metrics


def scores_of(results, key):
    images = [image for image in results["images"] if "log_odds" in image]
    return np.array([i["label"] == "female" for i in images]), np.array([i["log_odds"][key] for i in images])


def test_metrics_agree_with_scikit_learn(paper):
    for key, row in paper["rows"].items():
        truth, scores = scores_of(paper, key)
        said, p = scores > 0, special.expit(scores)
        shares, means = calibration.calibration_curve(truth, p, n_bins=10, strategy="uniform")
        sizes = np.histogram(p, bins=10, range=(0, 1))[0]
        expected = {
            "accuracy": metrics.accuracy_score(truth, said),
            "balanced_accuracy": metrics.balanced_accuracy_score(truth, said),
            "precision": metrics.precision_score(truth, said),
            "recall": metrics.recall_score(truth, said),
            "f1": metrics.f1_score(truth, said),
            "auc": metrics.roc_auc_score(truth, scores),
            "calibration_error": np.average(abs(shares - means), weights=sizes[sizes > 0]),
        }
        assert {name: row[name] for name in expected} == pytest.approx(expected, abs=1e-7), key
        assert [row["tn"], row["fp"], row["fn"], row["tp"]] == list(
            metrics.confusion_matrix(truth, said).ravel()
        )
        wilson = stats.binomtest(int((truth == said).sum()), len(truth)).proportion_ci(method="wilson")
        assert row["accuracy_interval"] == pytest.approx(list(wilson), abs=1e-12)


def test_mcnemar_agrees_with_scipy(paper):
    assert paper["mcnemar"]
    for test in paper["mcnemar"]:
        first, second = (
            truth == (scores > 0)
            for truth, scores in (scores_of(paper, test[side]) for side in ("first", "second"))
        )
        expected = stats.binomtest(int((first & ~second).sum()), int((first != second).sum())).pvalue
        assert test["p"] == pytest.approx(expected, rel=1e-9)


def test_whitening_agrees_with_scikit_learn_on_what_numpy_and_pandas_read(anfe, paper):
    anfe("embed", anfe.faces / "aaf/train", "-o", "vectors", "--embedder=dlib")
    vectors = np.load(anfe.folder / "vectors/dlib.npy").astype(float)
    female = (pd.read_csv(anfe.folder / "vectors/index.csv")["label"] == "female").to_numpy()
    model = json.loads((anfe.folder / "paper.json").read_text())["dlib"]
    assert model["average"]["all"]["female"] == pytest.approx(vectors[female].mean(0), abs=1e-7)

    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    means = units[female].mean(0), units[~female].mean(0)
    shrunk = covariance.ledoit_wolf(units - np.where(female[:, None], *means), assume_centered=True)[0]
    expected, ours = (
        np.linalg.solve(shrunk, means[0] - means[1]),
        np.array(model["rules"]["whitened"]["all"]["direction"]),
    )
    assert expected @ ours / np.linalg.norm(expected) / np.linalg.norm(ours) > 1 - 1e-6


def test_the_resnet_agrees_with_dlib(anfe):
    chip = np.array(Image.open(next((anfe.faces / "utkface").glob("*.jpg"))).resize((150, 150)))
    (anfe.folder / "chips").mkdir()
    Image.fromarray(chip).save(anfe.folder / "chips/chip.png")
    anfe("embed", "chips", "-o", "chip", "--detector=none", "--embedder=dlib", "--no-cache")
    network = dlib.face_recognition_model_v1(
        os.environ["ANFE_MODELS"] + "/dlib_face_recognition_resnet_model_v1.dat"
    )
    assert np.load(anfe.folder / "chip/dlib.npy")[0] == pytest.approx(
        np.array(network.compute_face_descriptor(chip)), abs=1e-5
    )
