"""Parakeet in a process of its own: `python -m assistant.parakeet.worker FOLDER THREADS`.

It sends None when it is ready, or else the cause of its failure, and then an opinion for each
clip. It uses no processor while it waits.
"""

import sys
from pathlib import Path

from ..errors import cause_of
from ..workers import to_the_parent


def main(folder: str, threads: str) -> None:
    parent = to_the_parent()
    try:
        from .recogniser import Parakeet

        parakeet = Parakeet(Path(folder), threads=int(threads))
    except Exception as error:  # ONNX Runtime raises nothing narrower.
        parent.send(cause_of(error) or type(error).__name__)
        return
    parent.send(None)
    for clip in parent:
        parent.send(parakeet.rescore(clip))


if __name__ == "__main__":
    main(*sys.argv[1:])
