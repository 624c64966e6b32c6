"""The plain classes that the C++ code fills in and raises."""

from dataclasses import dataclass


class Error(Exception):
    """Bad input, or a failed operation. An image without a face is a result, and no error."""


class UsageError(Error, ValueError):
    """The options ask for something that does not exist or cannot be combined."""


@dataclass(frozen=True)
class Face:
    """One face of an image."""

    label: str  # "female", "male", or "uncertain" below `min_confidence`
    p_female: float | None  # None if the model is not calibrated
    box: tuple[int, int, int, int]  # x, y, width and height, in pixels
    score: float  # the detector's
    rotation: int  # the face is upright after turning the image clockwise by this many degrees


@dataclass(frozen=True)
class Prediction:
    """What became of one image."""

    path: str  # empty for an array
    status: str  # "ok", "no_face", "several_faces", "too_small", "unreadable" or "too_large"
    reason: str  # why there is no face
    faces: list[Face]  # the largest first
