"""Each descriptor against another implementation, given the very picture that ANFE describes."""

from collections.abc import Callable

import cv2
import numpy as np
import torch
from harness import Array, Harness, run
from safetensors.torch import load_file
from skimage.feature import hog, local_binary_pattern


def lbp(picture: Array, points: int, radius: int, grid: int, method: str) -> Array:
    codes = local_binary_pattern(picture, points, radius, method).astype(int)
    bins = points + 2 if method == "uniform" else points * (points - 1) + 3
    cells = [cell for band in np.split(codes, grid) for cell in np.split(band, grid, axis=1)]
    return np.concatenate([np.bincount(cell.ravel(), minlength=bins) / cell.size for cell in cells])


def hog_blocks(picture: Array) -> Array:
    return hog(picture, orientations=9, pixels_per_cell=(8, 8), cells_per_block=(2, 2), block_norm="L2-Hys")


def gabor(picture: Array) -> Array:
    centred = (picture - picture.mean()) / 255
    cells = len(picture) // 8
    maps = []
    for wavelength in 4 * 2 ** (np.arange(5) / 2):
        deviation = wavelength / 2
        size = (2 * int(np.ceil(3 * deviation)) + 1,) * 2
        bell = cv2.getGaborKernel(size, deviation, 0, np.inf, 1, 0)
        for angle in np.arange(8) * np.pi / 8:
            kernels = [
                cv2.getGaborKernel(size, deviation, angle, wavelength, 1, phase) for phase in (0, np.pi / 2)
            ]
            parts = [
                cv2.filter2D(centred, -1, k / bell.sum(), borderType=cv2.BORDER_CONSTANT) for k in kernels
            ]
            maps.append(np.hypot(*parts).reshape(cells, 8, cells, 8).mean(axis=(1, 3)))
    return np.ravel(maps)


def vgg16() -> Callable[[Array], Array]:
    weights = load_file(run("anfe-models", "pull", "vgg16").split(maxsplit=1)[1].strip())

    def features(picture: Array) -> Array:
        pixels = (picture / 255 - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]
        x = torch.tensor(pixels, dtype=torch.float32).permute(2, 0, 1)[None]
        for block in ([0, 2], [5, 7], [10, 12, 14], [17, 19, 21], [24, 26, 28]):
            for n in block:
                x = torch.conv2d(
                    x, weights[f"features.{n}.weight"], weights[f"features.{n}.bias"], padding=1
                ).relu()
            x = torch.max_pool2d(x, 2)
        return x.flatten().numpy()

    return features


def check_descriptors(harness: Harness) -> None:
    # The embedder, the one that gives its picture, the reference, and the largest difference allowed.
    cases: list[tuple[str, str, Callable[[Array], Array], float]] = [
        ("lbp", "grey-size224", lambda p: lbp(p, 24, 3, 1, "uniform"), 1e-6),
        ("masked_lbp", "masked_grey", lambda p: lbp(p, 8, 1, 8, "nri_uniform"), 1e-6),
        ("masked_lbp-radius2-grid4", "masked_grey", lambda p: lbp(p, 8, 2, 4, "nri_uniform"), 1e-6),
        ("hog", "grey", hog_blocks, 1e-5),
        ("masked_hog", "masked_grey", hog_blocks, 1e-5),
        ("masked_gabor", "masked_grey", gabor, 1e-5),
        ("vgg16", "rgb-size224", vgg16(), 1e-3),
    ]
    names = ",".join(sorted({name for case in cases for name in case[:2]}))
    folder = harness.embed(harness.some_of_aaf(6), names, "--no-cache", "--precision", "fp32")
    for name, source, reference, tolerance in cases:
        pixels = np.load(folder / f"{source}.npy").astype(np.uint8)
        channels = (3,) if source.startswith("rgb") else ()
        side = round(np.sqrt(pixels.shape[1] / np.prod(channels)))
        expected = np.array([reference(picture) for picture in pixels.reshape(-1, side, side, *channels)])
        gap = np.abs(np.load(folder / f"{name}.npy") - expected).max()
        harness.verdict(
            gap <= tolerance,
            f"{name}: {expected.shape[1]} values up to {expected.max():.2g}, for {len(expected)} faces, "
            f"differ by {gap:.1e} at most (allowed: {tolerance:g})",
        )
