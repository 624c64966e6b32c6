"""Draws things that a face detector takes for faces: pans, sockets, buttons, clocks and the like."""

from collections.abc import Sequence
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels: TypeAlias = NDArray[np.uint8]
Values: TypeAlias = NDArray[np.float32]

SIDE = 128

# Each pixel's position, from -1 to 1.
ROWS, COLUMNS = np.mgrid[-1 : 1 : SIDE * 1j, -1 : 1 : SIDE * 1j].astype(np.float32)


class Painter:
    """`textures` are parts of photos without a face, so that a photo's grain alone does not tell a face."""

    def __init__(self, textures: Sequence[Pixels], seed: int) -> None:
        self.textures = textures
        self.random = np.random.default_rng(seed)

    def draw(self) -> Pixels:
        """An object in the middle of the picture, about 70 px wide, in BGR."""
        radius = self.random.uniform(0.45, 0.62)
        stretch = 1 if self.happens(0.5) else self.random.uniform(0.8, 1.35)
        squareness = 2 if self.happens(0.7) else self.random.uniform(2.5, 8)
        distance = (abs(COLUMNS) ** squareness + abs(ROWS / stretch) ** squareness) ** (
            1 / squareness
        ) / radius

        colour = self.colour()
        body = self.surface(colour) * self.light(COLUMNS / radius, ROWS / radius, distance)[..., None]
        if self.happens(0.5):
            body[distance > self.random.uniform(0.8, 0.96)] *= self.random.uniform(0.2, 1.3)
        self.add_spots(body, colour, radius)
        picture = np.where(distance[..., None] < 1, body, self.background())
        picture = cv2.GaussianBlur(picture.astype(np.float32), (0, 0), self.random.uniform(0.3, 1.6))
        grain = self.random.standard_normal((SIDE, SIDE, 1), np.float32) * self.random.uniform(0, 6)
        drawn: Pixels = (picture + grain).clip(0, 255).astype(np.uint8)
        return drawn

    def happens(self, probability: float) -> bool:
        return bool(self.random.random() < probability)

    def colour(self) -> Values:
        """Often that of skin, wood or copper."""
        if self.happens(0.4):
            return np.array(self.random.uniform(20, 250, 3), np.float32)
        red = self.random.uniform(70, 250)
        green = red * self.random.uniform(0.55, 1)
        return np.array([green * self.random.uniform(0.55, 1), green, red], np.float32)

    def surface(self, colour: Values) -> Values:
        texture = cv2.resize(self.textures[self.random.integers(len(self.textures))], (SIDE, SIDE))
        strength = 0 if self.happens(0.4) else self.random.uniform(0.1, 1)
        surface: Values = (colour + strength * (texture - texture.mean((0, 1)))).astype(np.float32)
        return surface

    def background(self) -> Values:
        background = self.surface(self.colour())
        if self.happens(0.25):
            spacing = self.random.integers(10, 45)
            background[self.random.integers(spacing) :: spacing] *= 0.7
            background[:, self.random.integers(spacing) :: spacing] *= 0.7
        return background

    def light(self, x: Values, y: Values, distance: Values) -> Values:
        """The brightness of a bulge or a hollow that is lit from one side."""
        across, down = self.random.uniform(-0.3, 0.3, 2)
        brightness: Values = 1.05 + across * x + down * y - self.random.uniform(-0.1, 0.55) * distance**2
        return brightness

    def spot_centres(self) -> list[tuple[float, float]]:
        """In radii of the object: a ring, a grid, two above one, or a scatter."""
        layout = self.random.integers(4)
        if layout == 0:
            count = self.random.integers(3, 13)
            angles = self.random.uniform(0, 7) + 2 * np.pi * np.arange(count) / count
            reach = self.random.uniform(0.4, 0.75)
            ring = [(reach * np.cos(angle), reach * np.sin(angle)) for angle in angles]
            return [*ring, (0, 0)] if self.happens(0.7) else ring
        if layout == 1:
            across, down = (np.linspace(-1, 1, self.random.integers(2, 5)) for _ in range(2))
            reach = self.random.uniform(0.25, 0.55)
            return [(reach * x, reach * y) for x in across for y in down]
        if layout == 2:
            apart, up = self.random.uniform(0.25, 0.5), self.random.uniform(0, 0.4)
            return [(-apart, -up), (apart, -up), (0, self.random.uniform(0.3, 0.6))]
        return [(x, y) for x, y in self.random.uniform(-0.65, 0.65, (self.random.integers(2, 12), 2))]

    def add_spots(self, body: Values, colour: Values, radius: float) -> None:
        """Holes, slots, dimples or knobs, all alike."""
        size = self.random.uniform(0.06, 0.27)
        width = 1 if self.happens(0.7) else self.random.uniform(0.4, 2)
        spot_colour = colour * self.random.uniform(0.05, 1.1) if self.happens(0.8) else self.colour()
        shine = 0 if self.happens(0.4) else self.random.uniform(40, 200)
        shine_x, shine_y = self.random.uniform(-0.5, 0.5, 2)
        shadow = self.random.uniform(0, 0.6)
        for centre_x, centre_y in self.spot_centres():
            x, y = (COLUMNS / radius - centre_x) / (size * width), (ROWS / radius - centre_y) / size
            inside = x**2 + y**2 < 1
            from_shine = (x[inside] - shine_x) ** 2 + (y[inside] - shine_y) ** 2
            shade = (1 - shadow * from_shine).clip(0.15)
            body[inside] = spot_colour * shade[:, None] + shine * np.exp(-8 * from_shine)[:, None]
