"""Gender classification from faces by Average Neural Face Embeddings, for research.

    predictor = anfe.Predictor()
    predictor.predict("photo.jpg").faces[0].p_female

Options are keywords with the names of the commands' long options. Notes go to the logger "anfe".
"""

from anfe._core import (
    Embeddings,
    Model,
    Predictor,
    Results,
    __version__,
    build,
    compare,
    embed,
    evaluate,
    load_model,
)
from anfe._records import Error, Face, Prediction, UsageError

__all__ = [
    "Embeddings",
    "Error",
    "Face",
    "Model",
    "Prediction",
    "Predictor",
    "Results",
    "UsageError",
    "__version__",
    "build",
    "compare",
    "embed",
    "evaluate",
    "load_model",
]
