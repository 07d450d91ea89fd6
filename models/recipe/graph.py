"""The decoding graph: each word as a chain of sounds, and `[unk]` as any sounds at a price."""

import subprocess
import sys
from functools import cache
from itertools import count, product
from pathlib import Path

from assistant.hearing.counts.network import BLANK
from assistant.language import load
from assistant.language.numbers import HIGHEST
from assistant.language.phrases import UNKNOWN

from .sounds import ACCENT, ACCENT_SEQUENCES, ANY_SOUNDS, OUTPUTS, output, spell

POSITIONS = ("begin", "internal", "end", "singleton")
# Kaldi finds word times by each phone's position, so every sound has four copies and blank two.
SOUNDS = [*range(BLANK + 1, OUTPUTS), *ANY_SOUNDS]
PHONES = [(BLANK, "nonword"), (BLANK, "internal"), *product(SOUNDS, POSITIONS)]
PHONE_OUTPUTS = [sound for sound, _ in PHONES]
PHONE_ID = {phone: number for number, phone in enumerate(PHONES, 1)}

# Of the word that stands for any sounds, and of each sound. A cheaper one swallows a child who
# speaks beside a television.
UNKNOWN_COSTS = (2.5, 2.8)
CLUSTER_COST = 1.3  # For each further 30 ms of such a sound, which may be another sound.
ACCENT_COST = 1.0
COSTS_IN_A_NUMBER = {("ɛ", "e"): 4.0}
"""At the usual cost, "tizenegy" would explain a clear "tizennégy" nearly as well."""
VARIANT_COST = 0.7
TWICE_COST = 1.0
PAUSE_COST = 0.12  # For each 30 ms inside a word, which else may stretch over other talk.

# Ways of saying a word besides eSpeak NG's American one: British, young children's, and what the
# network makes of some voices.
VARIANTS = {
    "zero": ["ziɹoʊ", "zɪɹoʊ"],
    "one": ["wɑn"],
    "three": ["fɹi"],
    "four": ["fɔ"],
    "five": ["fɑɪv", "faɪ"],
    "thirteen": ["fɜtin"],
    "fourteen": ["fɔtin", "foʊtin"],
    "twelve": ["twɛl"],
    "twenty": ["twɛni"],
    "thirty": ["θɜti", "fɜti"],
    "forty": ["fɔti"],
    "pause": ["pɑz", "pɔɹz", "pɑɹz", "pɔlz"],
    "done": ["dɜn", "θɜn"],
    "hang": ["hɛŋ", "hæn", "hɛn"],
    "go": ["ɡɔʊ", "ɡɔ"],
    "on": ["ɑn"],
    "cards": ["kɑdz"],
    "tortoise": ["tɔtəs", "tɔtɔɪz"],
    "hare": ["hɛə"],
    "tell": ["tɛ", "tɛʊ"],
    "joke": ["doʊk", "dʒɔk", "dʒoʊ"],
    "granny": ["ɡɹɛni", "ɡwæni"],
    "is": ["ɪs", "əz"],
    "have": ["hɛv", "hæf"],
    "a": ["eɪ"],
    "the": ["ði"],
    "to": ["tə"],
}

# Vosk and kaldifst each bring an OpenFst, and a process that loads both hangs or crashes.
_COMPILE = (
    "import sys, kaldifst; fst = kaldifst.compile(sys.stdin.read());"
    "kaldifst.arcsort(fst, sort_type=sys.argv[1]); fst.write(sys.argv[2])"
)

Choices = dict[int, float]


@cache
def _number_words(language: str) -> set[str]:
    return {it for n in range(HIGHEST + 1) for it in load(language).numbers.spellings(n)}


def _with_accent(sound: str, word: str, language: str) -> Choices:
    dearer = COSTS_IN_A_NUMBER if word in _number_words(language) else {}
    costs = {it: dearer.get((sound, it), ACCENT_COST) for it in ACCENT.get(sound, "")}
    return {output(heard, language): cost for heard, cost in (costs | {sound: 0.0}).items()}


def pronunciations(word: str, language: str) -> list[list[Choices]]:
    """For each way to say the word, the usual one first: the sounds allowed at each place."""
    usual = spell(word, language)
    if language == "en":
        return [
            [{output(sound, language): 0.0} for sound in way]
            for way in (usual, *VARIANTS.get(word, []))
        ]
    swapped = (usual.replace(*swap) for swap in ACCENT_SEQUENCES)
    ways = dict.fromkeys([usual, *swapped])
    return [[_with_accent(sound, word, language) for sound in way] for way in ways if way]


class _Lexicon:
    """State 0 stands between words."""

    def __init__(self) -> None:
        self.states = count(1)
        self.lines: list[str] = []
        self.lines.append(f"0 0 {2 * PHONE_ID[BLANK, 'nonword']} 0")

    def phone(self, sound: int, place: str, arc: tuple[int, int], word: int, cost: float) -> None:
        exit_id, inside = 2 * PHONE_ID[sound, place], next(self.states)
        going_on = CLUSTER_COST if sound in ANY_SOUNDS else 0
        self.lines.append(f"{arc[0]} {inside} {exit_id} {word} {cost}")
        self.lines.append(f"{inside} {inside} {exit_id - 1} 0 {going_on}")
        self.lines.append(f"{inside} {arc[1]} 0 0")

    def junction(self) -> int:
        """A state between two sounds of a word, where blanks may pass."""
        state = next(self.states)
        self.lines.append(f"{state} {state} {2 * PHONE_ID[BLANK, 'internal']} 0 {PAUSE_COST}")
        return state

    def word(self, word: int, way: list[Choices], cost: float) -> None:
        stops = [0, *(self.junction() for _ in way[1:]), 0]
        places = ["begin", *["internal"] * (len(way) - 2), "end"] if way[1:] else ["singleton"]
        for index, choices in enumerate(way):
            here, label = stops[index], 0 if index else word
            for sound, extra in choices.items():
                arc = (here, stops[index + 1])
                self.phone(sound, places[index], arc, label, extra + (0 if index else cost))
            if index:  # A drawn-out sound, or a stop with a late release, is heard twice.
                self.phone(
                    min(choices, key=choices.__getitem__), "internal", (here, here), 0, TWICE_COST
                )

    def unknown(self, word: int, word_cost: float, sound_cost: float) -> None:
        middle = self.junction()
        arcs = ((0, middle), (middle, middle), (middle, 0), (0, 0))
        for place, arc in zip(POSITIONS, arcs, strict=True):
            for sound in ANY_SOUNDS:
                label, entry = (0, 0.0) if arc[0] else (word, word_cost)
                self.phone(sound, place, arc, label, entry + sound_cost)


def _write_fst(lines: list[str], sort: str, path: Path) -> None:
    command = [sys.executable, "-P", "-c", _COMPILE, sort, str(path)]
    subprocess.run(command, input="\n".join([*lines, "0"]), text=True, check=True)


def write_graph(vocabulary: dict[str, set[str]], folder: Path) -> None:
    """`vocabulary` gives each language's words."""
    words = ["<eps>", UNKNOWN, *sorted(set().union(*vocabulary.values()))]
    ids = {word: number for number, word in enumerate(words)}
    lexicon = _Lexicon()
    lexicon.unknown(ids[UNKNOWN], *UNKNOWN_COSTS)
    for language, spoken in vocabulary.items():
        for word in sorted(spoken):
            for rank, way in enumerate(pronunciations(word, language)):
                lexicon.word(ids[word], way, VARIANT_COST if rank else 0)
    (folder / "phones").mkdir(parents=True, exist_ok=True)
    _write_fst(lexicon.lines, "olabel", folder / "HCLr.fst")
    _write_fst([f"0 0 {n} {n} 5" for n in range(1, len(words))], "ilabel", folder / "Gr.fst")
    (folder / "words.txt").write_text("".join(f"{w} {n}\n" for w, n in ids.items()), "utf-8")
    (folder / "disambig_tid.int").write_text(f"{2 * len(PHONES) + 1}\n")
    boundaries = "".join(f"{number} {place}\n" for (_, place), number in PHONE_ID.items())
    (folder / "phones" / "word_boundary.int").write_text(boundaries)
