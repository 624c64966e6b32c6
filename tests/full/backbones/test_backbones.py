"""Backbones from the hub against the transformers and timm libraries, on the same pictures."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import timm
import torch
import transformers as hf
from PIL import Image

ROOT = Path(__file__).resolve().parents[3]
COMMIT = "0123456789abcdef0123456789abcdef01234567"


def write_pictures(folder, side):
    """At the network's own size, which ANFE leaves as it is without a detector."""
    folder.mkdir()
    photos = sorted((ROOT / "data/sample/test").glob("*/0[12].jpg"))
    pictures = [Image.open(photo).convert("RGB").resize((side, side)) for photo in photos]
    for number, picture in enumerate(pictures):
        picture.save(folder / f"{number}.png")
    return pictures


def embed(pictures, name, *options):
    output = pictures.parent / "vectors"
    command = [ROOT / "build/bin/anfe-embed", pictures, "-o", output, "--detector=none", "--no-cache"]
    subprocess.run([*command, "--embedder", name, *options], check=True)
    return np.load(output / (name.replace(":", "--").replace("/", "--") + ".npy"))


def reference(model, inputs):
    with torch.inference_mode():
        if hasattr(model, "get_image_features"):
            features = model.get_image_features(**inputs)
            return getattr(features, "pooler_output", features)
        output = model.base_model(**inputs)
        return output.last_hidden_state[:, 0] if model.config.model_type == "vit" else output.pooler_output


def assert_agree(ours, theirs):
    ours, theirs = ours.astype(float), theirs.numpy().astype(float)
    cosines = (ours * theirs).sum(1) / np.linalg.norm(ours, axis=1) / np.linalg.norm(theirs, axis=1)
    print(f"the lowest cosine is 1 - {1 - cosines.min():.1e}")
    assert cosines.min() > 0.9999
    assert ours == pytest.approx(theirs, abs=1e-3 * abs(theirs).max())


@pytest.mark.parametrize(
    "repository", ["facebook/dinov2-base", "google/siglip2-base-patch16-224", "google/vit-base-patch16-224"]
)
def test_a_published_model_agrees_with_transformers(tmp_path, repository):
    pictures = write_pictures(tmp_path / "pictures", 224)
    ours = embed(tmp_path / "pictures", f"hf:{repository}")
    processor = hf.AutoImageProcessor.from_pretrained(repository)
    inputs = processor(pictures, do_resize=False, return_tensors="pt")
    assert_agree(ours, reference(hf.AutoModel.from_pretrained(repository), inputs))


SMALL = {"hidden_size": 48, "num_hidden_layers": 3, "num_attention_heads": 4, "patch_size": 8}
TOWER = {**SMALL, "intermediate_size": 80, "image_size": 64}
TEXT = {"hidden_size": 48, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
SQUARE = {"height": 64, "width": 64}


def clip(**changes):
    config = hf.CLIPConfig(vision_config=TOWER | changes, text_config=TEXT, projection_dim=20)
    return hf.CLIPModel(config)


def cropping():
    return hf.CLIPImageProcessor(size={"shortest_edge": 64}, crop_size=SQUARE)


def resizing(side=64):
    return hf.ViTImageProcessor(size={"height": side, "width": side}, image_mean=[0.4, 0.5, 0.6])


# The model, its preprocessor, and the side of the picture that this makes.
RANDOM_MODELS = {
    "clip": lambda: (clip(), cropping(), 64),
    "clip-gelu-f16": lambda: (clip(hidden_act="gelu").half(), cropping(), 64),
    "clip-tower": lambda: (hf.CLIPVisionModel(hf.CLIPVisionConfig(**TOWER)), cropping(), 64),
    "dinov2-swiglu": lambda: (
        hf.Dinov2Model(hf.Dinov2Config(**SMALL, image_size=104, use_swiglu_ffn=True)),
        cropping(),
        64,
    ),
    "dinov2-classifier": lambda: (hf.Dinov2ForImageClassification(hf.Dinov2Config(**SMALL)), cropping(), 64),
    "dinov2-registers": lambda: (
        hf.Dinov2WithRegistersModel(hf.Dinov2WithRegistersConfig(**SMALL, image_size=152)),
        cropping(),
        64,
    ),
    "siglip-remainder-bf16": lambda: (
        hf.SiglipModel(
            hf.SiglipConfig(vision_config=TOWER | {"image_size": 70}, text_config=TEXT)
        ).bfloat16(),
        resizing(70),
        70,
    ),
    "siglip-tower": lambda: (hf.SiglipVisionModel(hf.SiglipVisionConfig(**TOWER)), resizing(), 64),
    "siglip2-naflex": lambda: (
        hf.Siglip2Model(hf.Siglip2Config(vision_config=TOWER | {"num_patches": 64}, text_config=TEXT)),
        hf.Siglip2ImageProcessor(patch_size=8, max_num_patches=64),
        64,
    ),
    "vit-relu-without-bias": lambda: (
        hf.ViTModel(hf.ViTConfig(**TOWER, qkv_bias=False, hidden_act="relu")),
        resizing(),
        64,
    ),
    "vit-over-2-gb": lambda: (
        hf.ViTModel(hf.ViTConfig(**TOWER | {"hidden_size": 1024, "intermediate_size": 90_000})),
        resizing(),
        64,
    ),
    "vit-silu-classifier": lambda: (
        hf.ViTForImageClassification(hf.ViTConfig(**TOWER, hidden_act="silu")),
        resizing(),
        64,
    ),
}


@pytest.mark.parametrize("name", RANDOM_MODELS)
def test_random_weights_agree_with_transformers(tmp_path, monkeypatch, name):
    torch.manual_seed(0)
    model, processor, side = RANDOM_MODELS[name]()
    for parameter in model.parameters():  # the zeros and ones of a new model would hide mistakes
        parameter.data += torch.randn_like(parameter) / max([100, *parameter.shape]) ** 0.5

    repository = tmp_path / "hub" / f"models--random--{name}"
    model.save_pretrained(repository / "snapshots" / COMMIT)
    processor.save_pretrained(repository / "snapshots" / COMMIT)
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text(COMMIT)
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")

    pictures = write_pictures(tmp_path / "pictures", side)
    ours = embed(tmp_path / "pictures", f"hf:random/{name}", "--batch=3")
    assert_agree(ours, reference(model.float().eval(), processor(pictures, return_tensors="pt")))


def test_a_timm_model_is_refused_and_then_exported(tmp_path):
    repository = "timm/resnet18.a1_in1k"
    pull = [ROOT / "build/bin/anfe-models", "pull", f"hf:{repository}"]
    assert "examples/export-timm.py" in subprocess.run(pull, capture_output=True, text=True).stderr

    networks = tmp_path / "networks"
    networks.mkdir()
    (networks / "catalogue.json").write_text('{"models": {"mine": {"like": "dinov2"}}}')
    export = [sys.executable, ROOT / "examples/export-timm.py", repository, networks]
    subprocess.run(export, check=True)
    assert list(json.loads((networks / "catalogue.json").read_text())["models"]) == [
        "mine",
        "resnet18-a1_in1k",
    ]
    assert "already has" in subprocess.run(export, capture_output=True, text=True).stderr

    pictures = write_pictures(tmp_path / "pictures", 224)
    ours = embed(tmp_path / "pictures", "resnet18-a1_in1k", "--models", networks, "--batch=3")
    model = timm.create_model(f"hf-hub:{repository}", pretrained=True, num_classes=0).eval()
    transform = timm.data.create_transform(**timm.data.resolve_model_data_config(model) | {"crop_pct": 1})
    with torch.inference_mode():
        assert_agree(ours, model(torch.stack([transform(picture) for picture in pictures])))
