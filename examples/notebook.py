"""Builds a model, tests it and labels a photo, with no download: python examples/notebook.py data/sample"""

import sys
from pathlib import Path

import pandas as pd

import anfe

sample = Path(sys.argv[1])

train = anfe.embed(sample / "train", detector="hog", embedder="anfenet")
print("embeddings:", train["anfenet"].shape)

model = anfe.build(train, sizes=[5, 10])
model.save("model.json")

results = anfe.evaluate(sample / "test", model)
summary = pd.DataFrame(results.summary)
print(summary.pivot(index="rule", columns="train_size", values="accuracy"))

face = anfe.Predictor(model).predict(sample / "test/female/01.jpg").faces[0]
print(face.label, face.p_female, face.box)
