from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from anfe._records import Prediction

__version__: str

_Path: TypeAlias = str | PathLike[str]
_Names: TypeAlias = str | Sequence[str]
_Size: TypeAlias = int | Literal["all"]
_Texts: TypeAlias = Iterable[object] | None
_Record: TypeAlias = dict[str, Any]

# Datasets, what `embed` gave, RGB images as arrays of uint8, or an array with an embedding in each row.
_Faces: TypeAlias = _Path | Sequence[_Path] | Embeddings | ArrayLike | Sequence[ArrayLike]

class _PipelineOptions(TypedDict, total=False):
    detector: _Names
    embedder: _Names
    faces: Literal["one", "central", "largest", "all"]
    min_score: float
    min_size: float
    face_check: bool
    align: Literal["own", "box"]
    models: _Path
    catalogue: _Path | Sequence[_Path]
    precision: Literal["fp32", "bf16", "int8"]
    device: Literal["cpu", "cuda"]
    batch: int
    cache: _Path
    cache_limit: float
    use_cache: bool
    jobs: int

class _PredictOptions(_PipelineOptions, total=False):
    allow_unverified: bool
    rule: str
    train_size: _Size
    min_confidence: float
    shortcut: float

class _EmbedOptions(_PipelineOptions, total=False):
    split: str
    fold: int
    person_numbers: Literal["shared", "separate"]
    columns: str | dict[str, str]
    boxes: Literal["use", "ignore"]

class _BuildOptions(_EmbedOptions, total=False):
    sizes: _Size | Sequence[_Size]
    classifier: str
    recipe: _Path
    seed: int
    repeats: int
    box_model: _Path

class _EvaluateOptions(_EmbedOptions, total=False):
    allow_unverified: bool
    test_sizes: _Size | Sequence[_Size]
    seed: int
    baseline: _Names
    degrade: _Names
    occlusion: bool
    predictions: _Path | Sequence[_Path]
    keep_trained: bool

class _CompareOptions(_EmbedOptions, total=False):
    recipe: _Names
    folds: int
    epochs: int
    all_pairs: bool
    shuffle_labels: bool
    keep_trained: bool
    seed: int

class Model:
    def save(self, path: _Path) -> None: ...
    @property
    def embedders(self) -> list[str]: ...
    @property
    def methods(self) -> list[str]: ...

class Predictor:
    def __init__(self, model: Model | _Path | None = None, **options: Unpack[_PredictOptions]) -> None: ...
    def predict(self, image: _Path | ArrayLike) -> Prediction: ...
    def predict_all(self, paths: _Path | Iterable[_Path]) -> list[Prediction]: ...
    def table(self, paths: _Path | Iterable[_Path]) -> list[_Record]: ...
    @property
    def unavailable(self) -> list[str]: ...

class Embeddings:
    def __getitem__(self, embedder: str) -> NDArray[np.float32]: ...
    @property
    def embedders(self) -> list[str]: ...
    @property
    def index(self) -> list[_Record]: ...
    @property
    def skipped(self) -> list[_Record]: ...

class Results:
    def save(self, path: _Path) -> None: ...
    @property
    def main(self) -> _Record: ...
    @property
    def summary(self) -> list[_Record]: ...
    @property
    def groups(self) -> list[_Record]: ...
    @property
    def degradations(self) -> list[_Record]: ...
    @property
    def images(self) -> list[_Record]: ...
    @property
    def settings(self) -> _Record: ...

def load_model(path: _Path) -> Model: ...
def embed(
    source: _Faces, labels: _Texts = None, persons: _Texts = None, **options: Unpack[_EmbedOptions]
) -> Embeddings: ...
def build(
    source: _Faces, labels: _Texts = None, persons: _Texts = None, **options: Unpack[_BuildOptions]
) -> Model: ...
def evaluate(
    source: _Faces,
    model: Model | _Path | None = None,
    labels: _Texts = None,
    persons: _Texts = None,
    **options: Unpack[_EvaluateOptions],
) -> Results: ...
def compare(
    source: _Faces, labels: _Texts = None, persons: _Texts = None, **options: Unpack[_CompareOptions]
) -> Results: ...
