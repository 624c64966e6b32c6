"""The SVMs against scikit-learn, the t-test against SciPy, and accuracy against floors and chance."""

import json
import time
from pathlib import Path

import numpy as np
from harness import Array, Harness, Json, index_of
from scipy.stats import ttest_rel
from sklearn.decomposition import PCA
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC

ACCURACY_FLOOR = 0.88


def folds_and_labels(results: Json, embeddings: Path) -> tuple[Array, Array]:
    """For each row of the folder's arrays."""
    images = [results["images"][int(record["dataset_row"])] for record in index_of(embeddings)]
    return np.array([i["fold"] for i in images]), np.array([i["label"] == "female" for i in images])


def prepare(parts: list[Array], training: Array, parameters: Json) -> Array:
    if "pca" in parameters:
        pca = make_pipeline(StandardScaler(), PCA(parameters["pca"], svd_solver="arpack", random_state=0))
        parts = [pca.fit(parts[0][training]).transform(parts[0]), *parts[1:]]
    joined = np.hstack(parts)
    return MinMaxScaler(clip=True).fit(joined[training]).transform(joined)


def check_svms(harness: Harness, recipe: str, results: Json, embeddings: Path) -> None:
    folds, female = folds_and_labels(results, embeddings)
    rows = {(row["embedder"], row["rule"]): row for row in results["summary"]}
    for head in results["settings"]["recipes"][recipe]["heads"]:
        if head["classifier"] != "svm":
            continue
        row, parameters = rows[head["embedders"][0], head["rule"]], head["parameters"]
        parts = [np.load(embeddings / f"{name}.npy") for name in row["embedder"].split("+")]
        accuracies = []
        for fold, figures in enumerate(row["folds"]):
            training = folds != fold
            x = prepare(parts, training, parameters)
            if isinstance(parameters["c"], list):  # take the pair that the grid search chose
                c, gamma = figures["training"]["c"], figures["training"]["gamma"]
            else:
                c, gamma = parameters["c"], parameters.get("gamma") or 1 / x[training].var(axis=0).sum()
            kernel = rbf_kernel(x, gamma=gamma)[:, training]  # SVC's own kernel would take half an hour
            svm = SVC(C=c, kernel="precomputed").fit(kernel[training], female[training])
            accuracies.append(svm.score(kernel[~training], female[~training]))
        ours, theirs = 100 * row["accuracy"], 100 * np.mean(accuracies)
        harness.verdict(
            abs(ours - theirs) <= 1,
            f"{row['embedder']}/{row['rule']}: {ours:.2f}%, scikit-learn {theirs:.2f}%",
        )


def check_t_tests(harness: Harness, recipe: str, results: Json) -> None:
    def accuracies(method: str, images: list[Json]) -> list[float]:
        folds = np.array([image["fold"] for image in images])
        right = np.array([(i["log_odds"][method] > 0) == (i["label"] == "female") for i in images])
        return [right[folds == fold].mean() for fold in np.unique(folds)]

    gaps = []
    for test in results["paired_tests"]:
        pair = (test["first"], test["second"])
        both = [image for image in results["images"] if image.get("log_odds", {}).keys() >= set(pair)]
        expected = ttest_rel(*(accuracies(method, both) for method in pair))
        if np.isfinite(expected.statistic):
            gaps += [abs(test["t"] - expected.statistic), abs(test["p"] - expected.pvalue)]
    harness.verdict(
        max(gaps) < 1e-9, f"{recipe}: {len(gaps) // 2} t-tests differ from SciPy's by {max(gaps):.0e} at most"
    )


def check_folds(harness: Harness) -> None:
    for recipe in ("fusion", "bagging"):
        embeddings = harness.features_for(recipe)
        results = harness.compare(embeddings, recipe, "--all-pairs")
        best = max(results["summary"], key=lambda row: row["accuracy"])
        harness.verdict(
            best["accuracy"] > ACCURACY_FLOOR,
            f"{recipe}: the best row, {best['embedder']}/{best['rule']}, has {best['accuracy']:.2%}",
        )
        check_t_tests(harness, recipe, results)
        check_svms(harness, recipe, results, embeddings)


def check_speed(harness: Harness) -> None:
    """One thread each. For ANFE it times the whole command, with reading, scaling and calibration."""
    parameters = {"c": 10, "gamma": 0.001}
    recipe = harness.folder / "speed.json"
    recipe.write_text(
        json.dumps({"heads": [{"embedders": ["vgg16"], "classifier": "svm", "parameters": parameters}]})
    )
    embeddings = harness.features_for("fusion")
    start = time.perf_counter()
    results = harness.compare(embeddings, recipe, "--jobs", "1")
    ours = (time.perf_counter() - start) / results["settings"]["folds"]

    folds, female = folds_and_labels(results, embeddings)
    training = folds != 0
    x = prepare([np.load(embeddings / "vgg16.npy")], training, parameters)
    start = time.perf_counter()
    svm = SVC(C=parameters["c"], gamma=parameters["gamma"]).fit(x[training], female[training])
    accuracy = svm.score(x[~training], female[~training])
    theirs = time.perf_counter() - start
    harness.verdict(
        theirs >= 2 * ours, f"a fold of {x.shape[0]} x {x.shape[1]} values: {ours:.1f} s, SVC {theirs:.1f} s"
    )
    own_accuracy = results["summary"][0]["folds"][0]["accuracy"]
    harness.verdict(
        abs(own_accuracy - accuracy) <= 0.01, f"its accuracy: {own_accuracy:.2%}, SVC {accuracy:.2%}"
    )


def check_chance(harness: Harness) -> None:
    for recipe in ("anfe", "fusion", "bagging", "synthetic"):
        embeddings = harness.features_for(recipe, harness.some_of_aaf(300))
        epochs = ["--epochs", "3"] if recipe == "synthetic" else []
        rows = harness.compare(embeddings, recipe, "--shuffle-labels", "--folds", "3", *epochs)["summary"]
        rates = np.array([row["balanced_accuracy"] for row in rows])
        allowed = 3.5 * 0.5 / np.sqrt(rows[0]["classified"])  # standard errors
        harness.verdict(
            np.abs(rates - 0.5).max() <= allowed,
            f"{recipe}, shuffled labels: {len(rows)} methods score {rates.min():.1%} to {rates.max():.1%} "
            f"(allowed: 50% ± {allowed:.1%})",
        )
