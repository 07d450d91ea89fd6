"""Cuts single words out of real people's sentences, and real counting into pieces.

The recorded single words are nearly all digits, and nearly none of them are children's. A network
that learns from those alone takes any lone word for a number.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise
from pathlib import Path

from tqdm import tqdm

from assistant.hearing.counts.network import Weights

from . import alignment
from .corpus import COUNTING, DIGIT_WORDS, NUMBER_WORDS, Clip, Groups, kept, trimmed

CHILDREN = ("children", "child-digits")
ADULTS = ("learners", "adult-numbers", "teens", "adult-words", "librispeech")
ABROAD = ("abroad", "hungarian")
SYNTHETIC = ("neural-en-numbers", "neural-hu-numbers", "plain-en-numbers", "plain-hu-numbers")
DIP_DECIBELS = 16
WORD_HOPS = (20, 130)
LONGEST_PIECE_HOPS = 400
"""Of counting. A longer one would seldom fit a training row."""


def _cuts(clip: Clip, weights: Weights) -> list[int]:
    return alignment.cuts(clip.samples, [sounds for _, sounds in clip.words], weights)


def _words(clip: Clip, weights: Weights) -> Iterator[Clip]:
    """The words that stand between two dips in loudness."""
    level = alignment.levels(clip.samples)
    for word, (start, end) in zip(clip.words, pairwise(_cuts(clip, weights)), strict=True):
        if WORD_HOPS[0] <= end - start <= WORD_HOPS[1]:
            dip = level[start:end].max() - max(level[start], level[end])
            if dip >= DIP_DECIBELS:
                yield Clip(trimmed(alignment.faded(clip.samples, start, end)), [word])


def _pieces_of_counting(take: Clip, weights: Weights) -> Iterator[Clip]:
    """From each number to each later one, so that the network cannot guess where a count ends."""
    for (first, start), (last, end) in combinations(enumerate(_cuts(take, weights)), 2):
        if WORD_HOPS[0] <= end - start <= LONGEST_PIECE_HOPS:
            yield Clip(trimmed(alignment.faded(take.samples, start, end)), take.words[first:last])


def _evened(clips: list[Clip]) -> list[Clip]:
    """Repeats the rarer words, so that a word's share goes with the root of its frequency."""
    by_word = defaultdict(list)
    for clip in clips:
        by_word[clip.words[0][0]].append(clip)
    most = max(map(len, by_word.values()), default=0)
    return [c for same in by_word.values() for c in same * round((most / len(same)) ** 0.5)]


def _group_for(word: str, source: str) -> str:
    if source in SYNTHETIC:
        return f"{source}-cut"
    if source in ABROAD:
        return "abroad-cut-words"
    if word in NUMBER_WORDS - DIGIT_WORDS:
        return "adult-cut-teens"
    kind = "numbers" if word in DIGIT_WORDS else "words"
    return f"{'child' if source in CHILDREN else 'adult'}-cut-{kind}"


def _cut(groups: Groups, weights: Weights) -> Groups:
    cut: Groups = defaultdict(list)
    sources = (*CHILDREN, *ADULTS, *ABROAD, *SYNTHETIC)
    clips = [(name, clip) for name in sources for clip in groups.get(name, []) if clip.words[1:]]
    for name, clip in tqdm(clips, "cutting", mininterval=20):
        for word in _words(clip, weights):
            cut[_group_for(word.words[0][0], name)].append(word)
    return cut


def with_cut_words(groups: Groups, weights: Weights, store: Path) -> Groups:
    """The network of those weights finds the words."""
    cut = kept(store, lambda: _cut(groups, weights)) | {"commands": groups.get("commands", [])}
    pieces = [it for take in groups.get(COUNTING, []) for it in _pieces_of_counting(take, weights)]
    return {
        **groups,
        **{name: _evened(clips) for name, clips in cut.items()},
        COUNTING: [piece for piece in pieces if piece.words[1:]],
        f"{COUNTING}-cut": [piece for piece in pieces if not piece.words[1:]],
    }
