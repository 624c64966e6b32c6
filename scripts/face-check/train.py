"""Trains the small network that tells a detected face from an object, and writes it as ONNX."""

import argparse
import csv
from pathlib import Path

import cv2
import numpy as np
import torch
from objects import SIDE, Painter, Pixels

# What the network sees: the square round a box. src/face/face_check.cpp cuts it in the same way.
INPUT_SIDE = 32

# Training pictures are kept with a margin, so that they can be turned and moved.
KEPT_SIDE, KEPT_BOXES = 48, 1.5

# The share of held-out faces that the threshold may cost.
FACES_LOST = 0.0005

Box = tuple[float, float, float]  # the centre's x and y, and the longer side


class Detector:
    def __init__(self, yunet: Path) -> None:
        self.network = cv2.FaceDetectorYN.create(str(yunet), "", (SIDE, SIDE), 0.5)

    def surest_box(self, picture: Pixels) -> Box | None:
        """The picture is shown with a margin, so that a face which fills it is found."""
        scale = 0.85 * SIDE / max(picture.shape[:2])
        small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        top, left = (SIDE - small.shape[0]) // 2, (SIDE - small.shape[1]) // 2
        view = np.zeros((SIDE, SIDE, 3), np.uint8)
        view[top : top + small.shape[0], left : left + small.shape[1]] = small
        found = self.network.detect(view)[1]
        if found is None:
            return None
        x, y, width, height = found[0, :4]
        return (x + width / 2 - left) / scale, (y + height / 2 - top) / scale, max(width, height) / scale


def cut(picture: Pixels, box: Box) -> Pixels:
    x, y, side = box
    length = max(2, round(side * KEPT_BOXES))
    square = cv2.getRectSubPix(picture, (length, length), (float(x) - 0.5, float(y) - 0.5))
    kept: Pixels = cv2.resize(square, (KEPT_SIDE, KEPT_SIDE), interpolation=cv2.INTER_AREA)
    return kept


def read_faces(manifest: Path, count: int, detector: Detector) -> tuple[list[Pixels], list[Pixels]]:
    """About `count` faces, and the corners of those photos in which the face is far from them."""
    with manifest.open() as table:
        rows = list(csv.DictReader(table))
    # CelebA's faces are all easy, and would be half of them.
    paths = [row["path"] for i, row in enumerate(rows) if row["source"] != "celeba" or i % 5 == 0]
    faces, corners = [], []
    for path in paths[:: max(1, len(paths) // count)]:
        picture = cv2.imread(path)
        box = detector.surest_box(picture)
        if box is None:
            continue
        faces.append(cut(picture, box))
        x, y, side = box
        room = int(min(picture.shape[0] - y - side / 2, picture.shape[1] / 2))
        if room >= KEPT_SIDE:
            corners += [picture[-room:, :room].copy(), picture[-room:, -room:].copy()]
    return faces, corners


def draw_objects(count: int, textures: list[Pixels], seed: int, detector: Detector) -> list[Pixels]:
    """Those that fool the detector stand twice."""
    painter = Painter(textures, seed)
    objects = []
    for _ in range(count):
        picture = painter.draw()
        box = detector.surest_box(picture)
        objects += [cut(picture, box)] * 2 if box else [cut(picture, (SIDE / 2, SIDE / 2, 0.58 * SIDE))]
    return objects


def as_tensor(pictures: list[Pixels]) -> torch.Tensor:
    return torch.from_numpy(np.stack(pictures)).permute(0, 3, 1, 2)


def middle_of(kept: torch.Tensor) -> torch.Tensor:
    margin = (KEPT_SIDE - INPUT_SIDE) // 2
    return kept[:, :, margin:-margin, margin:-margin].float()


def varied(kept: torch.Tensor) -> torch.Tensor:
    """Turned, zoomed, moved, mirrored, blurred, cut off, and in other colours."""
    count = len(kept)

    def between(low: float, high: float) -> torch.Tensor:
        return torch.empty(count).uniform_(low, high)

    def sometimes(probability: float) -> torch.Tensor:
        return (torch.rand(count) < probability).float()

    def each(values: torch.Tensor) -> torch.Tensor:
        return values.view(-1, 1, 1, 1)

    angle = between(-0.25, 0.25) + sometimes(0.3) * between(-0.7, 0.7)
    scale, mirror = between(0.75, 1.25) / KEPT_BOXES, 1 - 2 * sometimes(0.5)
    cosine, sine = scale * angle.cos(), scale * angle.sin()
    first_row = torch.stack([cosine * mirror, -sine, between(-0.1, 0.1)], 1)
    second_row = torch.stack([sine * mirror, cosine, between(-0.1, 0.12)], 1)
    grid = torch.nn.functional.affine_grid(
        torch.stack([first_row, second_row], 1), [count, 3, INPUT_SIDE, INPUT_SIDE], align_corners=False
    )
    pictures = torch.nn.functional.grid_sample(kept.float(), grid, padding_mode="border", align_corners=False)

    blurred = torch.nn.functional.avg_pool2d(pictures, 3, 1, 1, count_include_pad=False)
    pictures = torch.lerp(pictures, blurred, each(sometimes(0.25)))
    grey = pictures.mean(1, keepdim=True)
    pictures = torch.lerp(grey, pictures, each(between(0.5, 1.5) * sometimes(0.8)))
    pictures = pictures * each(between(0.6, 1.3)) * torch.empty(count, 3, 1, 1).uniform_(0.85, 1.15)
    pictures = pictures + torch.randn_like(pictures) * each(between(0, 8) * sometimes(0.3))
    return pictures.clamp(0, 255)


def standardised(pictures: torch.Tensor) -> torch.Tensor:
    deviation, mean = torch.std_mean(pictures, (1, 2, 3), correction=0, keepdim=True)
    return (pictures - mean) / deviation.clamp(min=1)


def new_network() -> torch.nn.Sequential:
    layers: list[torch.nn.Module] = []
    for before, after, stride in [(3, 16, 2), (16, 32, 2), (32, 32, 1), (32, 64, 2)]:
        layers += [torch.nn.Conv2d(before, after, 3, stride, 1), torch.nn.BatchNorm2d(after), torch.nn.ReLU()]
    return torch.nn.Sequential(*layers, torch.nn.Flatten(), torch.nn.Linear(64 * 4 * 4, 1))


def train(faces: torch.Tensor, others: torch.Tensor, steps: int) -> torch.nn.Sequential:
    network = new_network()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.006, total_steps=steps)
    half_batch = 64
    is_face = torch.cat([torch.ones(half_batch), torch.zeros(half_batch)])
    for _ in range(steps):
        batch = torch.cat([part[torch.randint(len(part), [half_batch])] for part in (faces, others)])
        log_odds = network(standardised(varied(batch))).flatten()
        optimiser.zero_grad()
        torch.nn.functional.binary_cross_entropy_with_logits(log_odds, is_face).backward()
        optimiser.step()
        schedule.step()
    return network.eval()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifests", type=Path, help="the folder that hold-out-faces.py wrote")
    parser.add_argument("yunet", type=Path, help="YuNet's ONNX file")
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    detector = Detector(arguments.yunet)

    faces, corners = read_faces(arguments.manifests / "network.csv", 12_000, detector)
    others = draw_objects(6000, corners, 0, detector)
    others += [cv2.resize(corner, (KEPT_SIDE, KEPT_SIDE), interpolation=cv2.INTER_AREA) for corner in corners]
    network = train(as_tensor(faces), as_tensor(others), 4000)

    faces, corners = read_faces(arguments.manifests / "held-out.csv", 6000, detector)
    with torch.no_grad():
        face_scores, object_scores = (
            network(standardised(middle_of(as_tensor(pictures))))
            for pictures in (faces, draw_objects(800, corners, 1, detector))
        )
        threshold = min(0.0, face_scores.quantile(FACES_LOST).item())
        network[-1].bias -= threshold
    print(f"Threshold: {threshold:.2f}")
    for name, scores in [("held-out faces", face_scores), ("new objects", object_scores)]:
        print(f"Refused {(scores < threshold).sum()} of {len(scores)} {name}")
    torch.onnx.export(network, (torch.zeros(1, 3, INPUT_SIDE, INPUT_SIDE),), arguments.output, dynamo=False)


if __name__ == "__main__":
    main()
