"""Rebuilds the embedded model. Run it again after an interruption, and it goes on."""

import argparse
import os
from copy import deepcopy
from pathlib import Path

from assistant.hearing.counts.network import read_weights
from assistant.resources import MODEL

from . import corpus, cutting, export, fitting, kaldi_reader, lead_ins, listening, synthesis, train

STEPS = 900


def _train(speech: Path, options: argparse.Namespace) -> None:
    recordings, _ = corpus.divided(speech)
    tables = [folder / "train.tsv" for folder in options.family]
    tables += synthesis.synthesise(options.work)
    recordings += [row for table in tables for row in corpus.rows(table)]
    known = (options.tune or MODEL) / "am" / "final.mdl"
    groups = corpus.load(recordings, options.work)
    groups = cutting.with_cut_words(groups, read_weights(known), options.work / "words.pickle")
    checkpoint = options.work / "checkpoint.pt"
    start = kaldi_reader.read(known, export.BLANK_PENALTY) if options.tune else None
    train.train(groups, checkpoint, options.steps, deepcopy(start))
    export.write_network(train.trained(checkpoint), options.out)
    if start:  # Both are read from their files, where the normalising layers are folded in.
        tuned = kaldi_reader.read(options.out / "am" / "final.mdl", export.BLANK_PENALTY)
        export.write_network(train.averaged(start, tuned), options.out)


def _fit(speech: Path, options: argparse.Namespace) -> None:
    if options.out == MODEL:
        lead_ins.write(speech)
    tables = listening.heard_tables(speech, model=options.out, work=options.work)
    print(fitting.write_all(tables, options.out, with_folds=options.out == MODEL))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.recipe", description=__doc__)
    add = parser.add_argument
    add("--work", type=Path, default=Path("build/recipe"), help="synthetic clips and checkpoint")
    add("--out", type=Path, default=MODEL, help="the model's folder")
    add("--steps", type=int, default=STEPS, help="about a second each, on one core")
    add("--family", type=Path, action="append", default=[], help="a folder from `tortoise record`")
    add("--tune", type=Path, nargs="?", const=MODEL, help="go on from a model's weights")
    add("--words-only", action="store_true", help="only rebuild the graph from grammars/")
    add("--fit-only", action="store_true", help="only rebuild the graph and the confidence")
    options = parser.parse_args()
    speech = Path(os.environ.get("TORTOISE_SPEECH", ""))
    needed = [speech, speech / "more", speech / corpus.COUNTING, *options.family]
    for table in () if options.words_only else (folder / "train.tsv" for folder in needed):
        if not table.is_file():
            parser.error(f"there is no {table}. Is TORTOISE_SPEECH set?")
    if not (options.words_only or options.fit_only):
        _train(speech, options)
    export.write_words(options.out)
    if not options.words_only:
        _fit(speech, options)


if __name__ == "__main__":
    main()
