"""Real paths to the grammars and the embedded model: the wheel's, else the checkout's."""

import ctypes
import os
import sys
import tempfile
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "grammars").is_dir() else _PACKAGE.parent

GRAMMARS = _ROOT / "grammars"
MODEL = _ROOT / "models" / "tortoise"
LEAD_INS = MODEL / "lead-ins"


@cache
def _links() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory()


def for_kaldi(path: Path) -> str:
    """Vosk takes only UTF-8 names, and on Windows no accents. Others get a link or an 8.3 name."""
    if os.name == "posix" and os.fsencode(path) != str(path).encode(errors="replace"):
        link = Path(tempfile.mkdtemp(dir=_links().name), "model")
        link.symlink_to(path.absolute())
        return str(link)
    if sys.platform == "win32" and not str(path).isascii():
        short = ctypes.create_unicode_buffer(32768)
        if ctypes.windll.kernel32.GetShortPathNameW(str(path), short, len(short)):
            return short.value
    return str(path)
