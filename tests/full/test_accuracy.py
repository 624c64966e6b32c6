"""The floors under the figures in docs/results.md and docs/model-card.md."""

import json
from pathlib import Path

import pytest
from PIL import Image


def at_least(name, value, floor):
    print(f"\n{name}: {value:.4f} (floor {floor})")
    assert value >= floor - 1e-9


def accepted_share(anfe, folder):
    lines = anfe(
        "predict",
        folder,
        "--detector=retinaface,centerface",
        "--faces=one",
        "--min-size=40",
        "--embedder=dlib",
    )
    statuses = [json.loads(line)["status"] for line in lines.splitlines()]
    return statuses.count("ok") / len(statuses)


def test_the_papers_rule_accepts_portraits_crops_and_thumbnails(anfe, paper):
    at_least("aaf/test", paper["rows"]["dlib/mean/200"]["classified_share"], 0.985)
    at_least("utkface", accepted_share(anfe, anfe.faces / "utkface"), 0.975)
    for source in (anfe.faces / "aaf/test").glob("*/*.jpg"):
        target = anfe.folder / "thumbnails" / source.parent.name / source.name
        target.parent.mkdir(parents=True, exist_ok=True)
        image = Image.open(source)
        image.thumbnail((90, 90))
        image.save(target)
    at_least("aaf/test at 90 px", accepted_share(anfe, anfe.folder / "thumbnails"), 0.97)


def test_the_mean_of_200_faces(paper):
    at_least("dlib", paper["rows"]["dlib/mean/200"]["accuracy"], 0.945)
    at_least("arcface", paper["rows"]["arcface/mean/200"]["accuracy"], 0.89)
    at_least("facenet512", paper["rows"]["facenet512/mean/200"]["accuracy"], 0.915)


def main_row(anfe, dataset, *options):
    results = anfe.evaluate(dataset, "--faces=central", *options)
    return results["rows"][results["main"]]


@pytest.mark.parametrize(
    ("dataset", "ready", "fast"),
    [("aaf/test", 0.985, 0.977), ("lfw", 0.989, 0.977), ("utkface", 0.975, 0.972)],
)
def test_the_ready_model(anfe, dataset, ready, fast):
    at_least(dataset, main_row(anfe, dataset)["accuracy_all"], ready)
    at_least(f"{dataset}, fast", main_row(anfe, dataset, "-m", "fast")["accuracy_all"], fast)


def test_the_ready_model_is_even_and_calibrated(anfe):
    row = main_row(anfe, "aaf/test")
    assert abs(row["recall_female"] - row["recall_male"]) <= 0.015
    assert row["calibration_error"] < 0.02


def test_the_ready_model_on_plain_boxes(anfe):
    for embedder, floor in [("anfenet", 0.95), ("dinov2", 0.92)]:
        row = main_row(anfe, "aaf/test", "--detector=hog", f"--embedder={embedder}")
        at_least(f"hog and {embedder}", row["accuracy_all"], floor)


def test_averages_of_ten_faces_suit_anfenet(anfe):
    options = ["--detector=yunet", "--embedder=anfenet", "--faces=central", "--sizes=10", "--repeats=20"]
    anfe("build", anfe.faces / "utkface", "-o", "ten.json", *options)
    row = anfe.evaluate("aaf/test", "-m", "ten.json", "--faces=central")["rows"]["anfenet/mean/10"]
    fast = main_row(anfe, "aaf/test", "-m", "fast")["accuracy"]
    at_least("twenty shuffles", row["repeats"]["accuracy_mean"], fast - 0.01)


def test_a_hundred_faces_a_class_are_enough(anfe):
    options = ["--detector=yunet,centerface", "--embedder=dlib,dinov2", "--faces=central"]
    anfe("build", anfe.faces / "aaf/train", "-o", "few.json", "--sizes=100", "--repeats=5", *options)
    repeats = anfe.evaluate("aaf/test", "-m", "few.json", *options)["rows"]["ensemble/whitened/100"][
        "repeats"
    ]
    at_least(f"five shuffles (deviation {repeats['accuracy_sd']:.4f})", repeats["accuracy_mean"], 0.965)


@pytest.mark.parametrize("precision", ["bf16", "int8"])
def test_a_lower_precision_costs_at_most_a_fifth_of_a_point(anfe, paper, precision):
    if precision == "bf16" and "_bf16" not in Path("/proc/cpuinfo").read_text():
        pytest.skip("this CPU has no BF16")
    losses = {}
    for options in (["-m", "paper.json"], ["--faces=central"]):
        full = anfe.evaluate("aaf/test", *options)["rows"]
        lower = anfe.evaluate("aaf/test", *options, f"--precision={precision}")["rows"]
        for key in (key for key in full if key.endswith("/all")):
            print(
                f"\n{key}: {full[key]['accuracy']:.4f}, and in {precision} {lower[key]['accuracy']:.4f}",
                end="",
            )
            losses[options[0], key] = full[key]["accuracy"] - lower[key]["accuracy"]
    assert max(losses.values()) <= 0.00201
