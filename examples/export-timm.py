#!/usr/bin/env python3
"""Makes an embedder of any timm model: an ONNX file, and its entry in the folder's catalogue.

    pip install timm onnx onnxscript
    examples/export-timm.py resnet18.a1_in1k networks
    anfe-build faces -o model.json --models networks --embedder resnet18-a1_in1k

The embedding is what the model's classifier reads. The face is cut out as for ANFE's dinov2.
"""

import argparse
import hashlib
import json
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

import timm
import torch

MAX_ONNX_BYTES = 2_000_000_000
LONGEST_NAME = 64


def export(model: Any, input_size: tuple[int, int, int], file: Path) -> None:
    """Writes one file, which takes batches of any size."""
    if sum(4 * tensor.numel() for tensor in model.state_dict().values()) > MAX_ONNX_BYTES:
        sys.exit("The model's weights pass the 2 GB that an ONNX file can hold.")
    torch.onnx.export(
        model,
        (torch.zeros(2, *input_size),),
        file,
        dynamic_shapes=({0: torch.export.Dim("faces")},),
        opset_version=18,
        dynamo=True,
        external_data=False,
        verbose=False,
    )


def entry_of(model: Any, settings: dict[str, Any], file: Path) -> dict[str, Any]:
    _, height, width = settings["input_size"]
    return {
        "file": file.name,
        "sha256": hashlib.sha256(file.read_bytes()).hexdigest(),
        "terms": model.pretrained_cfg.get("license") or "not stated",
        # timm's pixels run from 0 to 1, and ANFE's from 0 to 255.
        "input": {
            "size": [width, height],
            "mean": [round(255 * value, 5) for value in settings["mean"]],
            "deviation": [round(255 * value, 5) for value in settings["std"]],
        },
        "crop": {"landmarks": "arcface", "zoom": 0.7},
        "crop_without_landmarks": {"box": "square", "scale": 1.7, "raise": 0.1},
    }


def read_catalogue(file: Path) -> Any:
    try:
        return (
            json.loads(file.read_text(encoding="utf-8-sig")) if file.exists() else {"format": 1, "models": {}}
        )
    except ValueError as error:
        sys.exit(f"{file} is not plain JSON ({error}); choose another folder.")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("model", help="timm's name, such as resnet18.a1_in1k, or OWNER/NAME on the hub")
    parser.add_argument("folder", type=Path, help="the folder that you will give to ANFE as --models")
    parser.add_argument("--name", help="the embedder's name. Default: the model's, with dashes for dots")
    arguments = parser.parse_args()
    source = arguments.model.removeprefix("hf:").removeprefix("hf-hub:").removeprefix("hf_hub:")
    name = arguments.name or source.split("/")[-1].lower().replace(".", "-")[:LONGEST_NAME]
    if not re.fullmatch(f"[a-z0-9_-]{{1,{LONGEST_NAME}}}", name):
        sys.exit(f"Give a --name of up to {LONGEST_NAME} lower-case letters, digits, '-' and '_'.")

    network, catalogue_file = arguments.folder / f"{name}.onnx", arguments.folder / "catalogue.json"
    catalogue = read_catalogue(catalogue_file)
    if network.exists() or name in catalogue["models"]:
        sys.exit(f"{arguments.folder} already has {name}; give another --name.")

    model = timm.create_model(f"hf-hub:{source}" if "/" in source else source, pretrained=True, num_classes=0)
    settings = timm.data.resolve_model_data_config(model)
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=arguments.folder) as unfinished:
        new_network, new_catalogue = Path(unfinished, network.name), Path(unfinished, catalogue_file.name)
        export(model.eval(), settings["input_size"], new_network)
        catalogue["models"][name] = entry_of(model, settings, new_network)
        new_catalogue.write_text(json.dumps(catalogue, indent=2) + "\n")
        new_network.replace(network)
        new_catalogue.replace(catalogue_file)
    print(f"--models {arguments.folder} --embedder {name}")


if __name__ == "__main__":
    main()
