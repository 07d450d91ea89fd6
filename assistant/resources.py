"""Real paths to the grammars and the embedded model: the wheel's, else the checkout's."""

import ctypes
import sys
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "grammars").is_dir() else _PACKAGE.parent

GRAMMARS = _ROOT / "grammars"
MODEL = _ROOT / "models" / "tortoise"


def for_kaldi(path: Path) -> str:
    """On Windows Kaldi cannot open a path with accents, so it gets the 8.3 short name."""
    if sys.platform == "win32" and not str(path).isascii():
        short = ctypes.create_unicode_buffer(32768)
        if ctypes.windll.kernel32.GetShortPathNameW(str(path), short, len(short)):
            return short.value
    return str(path)
