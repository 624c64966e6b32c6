"""An audit's cells and gap against Fairlearn, on the same predictions."""

import io

import numpy as np
import pandas as pd
import pytest
from fairlearn.metrics import MetricFrame, count
from sklearn.metrics import accuracy_score


@pytest.mark.parametrize("columns", [["site"], ["label", "site"], ["label", "site", "age_band"]])
def test_cells_and_gap_agree_with_fairlearn(anfe, tmp_path, columns):
    random = np.random.default_rng(0)
    images = pd.DataFrame(
        {
            "path": [f"{i}.jpg" for i in range(3000)],
            "label": random.choice(["female", "male"], 3000),
            "site": random.choice(list("abcd"), 3000, p=[0.4, 0.3, 0.2, 0.1]),
            "age_band": random.choice(["3-9", "20-29", "70+"], 3000),
        }
    )
    wrong = random.random(3000) < np.where(images["age_band"] == "3-9", 0.2, 0.05)
    prediction = images["label"].where(~wrong, images["label"].map({"female": "male", "male": "female"}))
    for path in images["path"]:
        (tmp_path / path).write_text(path)
    images.to_csv(tmp_path / "list.csv", index=False)
    images[["path"]].assign(prediction=prediction).to_csv(tmp_path / "tool.csv", index=False)

    results = tmp_path / "results.json"
    anfe("eval", tmp_path / "list.csv", "-m", "none", "--predictions", tmp_path / "tool.csv", "-o", results)
    printed = anfe("report", results, "--by", ",".join(columns), "--format", "csv")
    ours = pd.read_csv(io.StringIO(printed)).set_index(columns).sort_index()
    theirs = MetricFrame(
        metrics={"accuracy": accuracy_score, "images": count},
        y_true=images["label"],
        y_pred=prediction,
        sensitive_features=images[columns],
    )
    assert list(ours["images"]) == list(theirs.by_group["images"])
    np.testing.assert_allclose(ours["accuracy"], theirs.by_group["accuracy"], atol=1e-12)
    np.testing.assert_allclose(ours["gap"], theirs.difference()["accuracy"], atol=1e-12)
