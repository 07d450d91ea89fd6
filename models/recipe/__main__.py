"""Rebuilds the embedded model. Run it again after an interruption, and it goes on."""

import argparse
import os
from pathlib import Path

from assistant.resources import MODEL

from . import corpus, cutting, export, kaldi_reader, synthesis, train

STEPS = 15000


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.recipe", description=__doc__)
    add = parser.add_argument
    add("--work", type=Path, default=Path("build/recipe"), help="synthetic clips and checkpoint")
    add("--out", type=Path, default=MODEL, help="the model's folder")
    add("--steps", type=int, default=STEPS, help="0.6 to 3 seconds each, on one core")
    add("--family", type=Path, action="append", default=[], help="a folder from `tortoise record`")
    add("--tune", action="store_true", help="go on from the built-in model's weights")
    add("--words-only", action="store_true", help="only rebuild the graph from grammars/")
    options = parser.parse_args()
    if not options.words_only:
        folders = [Path(os.environ.get("TORTOISE_SPEECH", "")), *options.family]
        tables = [folder / "train.tsv" for folder in folders]
        for table in tables:
            if not table.is_file():
                parser.error(f"there is no {table}. Is TORTOISE_SPEECH set?")
        checkpoint = options.work / "checkpoint.pt"
        tables += synthesis.synthesise(options.work, synthesis.everyday_words(tables[0]))
        built_in = kaldi_reader.read(MODEL / "am" / "final.mdl", export.BLANK_PENALTY)
        groups = cutting.with_cut_words(
            corpus.load(tables), built_in, options.work / "words.pickle"
        )
        train.train(groups, checkpoint, options.steps, built_in if options.tune else None)
        export.write_network(train.trained(checkpoint), options.out)
    export.write_words(options.out)


main()
