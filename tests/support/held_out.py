"""The built-in model with a confidence that was fitted without some speakers."""

import tempfile
from functools import cache
from pathlib import Path

from assistant.resources import MODEL
from models.recipe.folds import fits_without

_KEPT_UNTIL_EXIT = tempfile.TemporaryDirectory()


@cache
def model_without(fold):
    folder = Path(_KEPT_UNTIL_EXIT.name, str(fold))
    folder.mkdir()
    parts = {it.name: it for it in (*MODEL.iterdir(), *fits_without(fold).iterdir())}
    for name, part in parts.items():
        (folder / name).symlink_to(part)
    return folder
