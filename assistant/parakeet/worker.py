"""Parakeet in a process of its own: `python -m assistant.parakeet.worker FOLDER THREADS`.

Both pipes carry pickles. It sends None when it is ready, or else the cause of its failure, and then
an opinion for each clip. It uses no processor while it waits.
"""

import os
import pickle
import sys
from contextlib import suppress
from pathlib import Path

from ..errors import cause_of


def main(folder: str, threads: str) -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A library may chat on stdout.

    def send(reply: object) -> None:
        pickle.dump(reply, replies)
        replies.flush()

    try:
        from .recogniser import Parakeet

        parakeet = Parakeet(Path(folder), threads=int(threads))
    except Exception as error:  # ONNX Runtime raises nothing narrower.
        send(cause_of(error) or type(error).__name__)
        return
    send(None)
    with suppress(EOFError):
        while True:
            send(parakeet.rescore(pickle.load(sys.stdin.buffer)))


if __name__ == "__main__":
    main(*sys.argv[1:])
