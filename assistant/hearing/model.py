"""Opens a Vosk model, and checks that it can hear the game."""

import json
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import vosk

from ..audio import SAMPLE_RATE
from ..causes import Cause
from ..errors import UnusableError
from ..game.board import RACE_CARDS
from ..language import Language, grammar
from ..language.phrases import UNKNOWN
from ..messages.utterances import Topic
from ..resources import MODEL, for_kaldi
from . import confidence
from .counts import graph
from .counts.decoder import CountModel
from .counts.network import read_weights

ALTERNATIVES = 10
# Word times are 32-bit floats, which grow coarse as a recogniser's clock runs on.
WORN_SECONDS = 600
# Vosk's own models prune their lattices at 2, before an answer's rivals can be weighed.
WIDE_LATTICE = b"--lattice-beam=6"

_PROBE = (
    "import sys, vosk; vosk.SetLogLevel(-1);"
    'r = vosk.KaldiRecognizer(vosk.Model(sys.argv[1]), 16000, \'["one", "[unk]"]\');'
    "r.AcceptWaveform(bytes(16000)); r.FinalResult()"
)


class Recogniser(vosk.KaldiRecognizer):  # type: ignore[misc]
    seconds = 0.0
    """How much it has heard: Vosk's word times run on from one answer to the next."""


class Model:
    def __init__(self, folder: Path, language: Language) -> None:
        self.language = language
        self.yes_and_no = grammar.yes_and_no(language.phrases)
        self.talk = {UNKNOWN, *language.phrases.decoys}
        # A damaged graph takes the whole process down, so a stranger is tried in another first.
        if folder != MODEL and not _loads(folder):
            raise UnusableError("broken_model", path=folder, cause=Cause("vosk_refuses"))
        is_foreign = not all((folder / it).exists() for it in (confidence.FILE, graph.FOLDER))
        self.confidence, self.second_confidence = confidence.of_model(
            None if is_foreign else folder
        )
        vosk.SetLogLevel(-2)
        try:
            self._model = (
                _with_wide_lattice(folder) if is_foreign else vosk.Model(for_kaldi(folder))
            )
            self.counts = _count_model(MODEL if is_foreign else folder, language.code)
        except Exception as error:  # Vosk raises nothing narrower.
            raise UnusableError("broken_model", path=folder, cause=error) from error
        self._recognisers: dict[Topic, Recogniser] = {}
        if missing := self._missing_words():
            words = ", ".join(missing[:5])
            raise UnusableError("model_lacks_words", path=folder, words=words, code=language.code)

    def knows(self, sentence: str) -> bool:
        return all(self._model.vosk_model_find_word(word) >= 0 for word in sentence.split())

    def _missing_words(self) -> list[str]:
        """The model needs every count, a yes and a no. Phrases that it cannot hear are left out."""
        numbers = map(self.language.numbers.spell, range(RACE_CARDS + 1))
        return [repr(words) for words in (*numbers, *self.yes_and_no) if not self.knows(words)]

    def recogniser(self, topic: Topic) -> Recogniser:
        """One for each topic. `FinalResult` leaves nothing in them."""
        if topic not in self._recognisers or self._recognisers[topic].seconds > WORN_SECONDS:
            sentences = grammar.for_topic(self.language.phrases, topic)
            known = {sentence for sentence in set(sentences) if self.knows(sentence)}
            listed = json.dumps([s for s in sentences if s in known], ensure_ascii=False)
            recogniser = Recogniser(self._model, SAMPLE_RATE, listed)
            recogniser.SetMaxAlternatives(ALTERNATIVES)
            recogniser.SetWords(True)
            self._recognisers[topic] = recogniser
        return self._recognisers[topic]


def _count_model(folder: Path, code: str) -> CountModel:
    """The folder is one that the recipe wrote. The count decoder can run no other network."""
    weights = read_weights((folder / "am" / "final.mdl").resolve())
    return CountModel(weights, graph.read_graph(graph.path_in(folder, code).resolve()))


def _with_wide_lattice(folder: Path) -> vosk.Model:
    """Vosk takes its options only from the model's folder, so it gets a folder of links."""
    with suppress(OSError), tempfile.TemporaryDirectory() as name:
        options = (folder / "conf" / "model.conf").read_bytes()
        for part in folder.resolve().iterdir():
            if part.name != "conf":
                Path(name, part.name).symlink_to(part, part.is_dir())
        conf = shutil.copytree(folder / "conf", Path(name, "conf"), copy_function=shutil.copyfile)
        (conf / "model.conf").write_bytes(b"\n".join([options, WIDE_LATTICE]))
        return vosk.Model(for_kaldi(Path(name)))
    return vosk.Model(for_kaldi(folder))  # Windows lets few users make links.


def _loads(folder: Path) -> bool:
    command = [sys.executable, "-P", "-c", _PROBE, for_kaldi(folder)]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0
