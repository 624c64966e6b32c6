"""Writes two folders of synthetic embeddings, for timing anfe-build and anfe-eval at scale.

million.py FOLDER [COUNT]
"""

import hashlib
import json
import sys
from pathlib import Path

import numpy as np

HEADER = (
    "path,label,row,dataset_row,digest,status,reason,detector,"
    "x,y,width,height,score,rotation,square_box,landmarks\n"
)


def write_folder(folder: Path, count: int, seed: int) -> None:
    folder.mkdir(parents=True)
    vectors = np.random.default_rng(seed).standard_normal((count, 128), dtype=np.float32) + 1
    vectors[::2, :16] += 1
    np.save(folder / "dlib.npy", vectors)
    with (folder / "index.csv").open("w") as index:
        index.write(HEADER)
        for i in range(count):
            label = "male" if i % 2 else "female"
            index.write(f"{i}.jpg,{label},{i},{i},sha256:{seed}{i:015x},ok,,none,0,0,150,150,1,0,0,\n")
    (folder / "skipped.csv").write_text(HEADER)
    description = {
        "format": 1,
        "shard": 0,
        "shards": 1,
        "dataset_images": count,
        "dataset_digest": str(seed),
        "omitted": dict.fromkeys(["missing_files", "unknown_labels", "conflicting_labels", "repeats"], 0),
        "settings": {"detectors": ["none"], "detector_weights": {}, "datasets": [folder.name]},
        "embedders": {"dlib": {"fingerprint": "synthetic"}},
        "sha256": {"dlib": hashlib.sha256((folder / "dlib.npy").read_bytes()).hexdigest()},
    }
    (folder / "embedding.json").write_text(json.dumps(description))


if __name__ == "__main__":
    for seed, part in enumerate(["train", "test"]):
        write_folder(Path(sys.argv[1], part), int(sys.argv[2]) if len(sys.argv) > 2 else 1_000_000, seed)
