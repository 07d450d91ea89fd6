"""Opens a Vosk model, and checks that it can hear the game."""

import json
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import vosk

from ..game.board import RACE_CARDS
from ..language import Language
from ..messages import SAMPLE_RATE, Topic, UnusableError
from ..resources import MODEL, for_kaldi

ALTERNATIVES = 12
# Word times are 32-bit floats, which grow coarse as a recogniser's clock runs on.
WORN_SECONDS = 600
# The recipe's models take 120 ms at a time, to answer soon. Kaldi repacks every weight for each
# chunk, so a recording, where nobody waits, is heard in longer ones at little over half the cost.
LIVE_CHUNK = b"--frames-per-chunk=12"
RECORDING_CHUNK = b"--frames-per-chunk=60"

_PROBE = (
    "import sys, vosk; vosk.SetLogLevel(-1);"
    'r = vosk.KaldiRecognizer(vosk.Model(sys.argv[1]), 16000, \'["one", "[unk]"]\');'
    "r.AcceptWaveform(bytes(16000)); r.FinalResult()"
)


class Recogniser(vosk.KaldiRecognizer):  # type: ignore[misc]
    seconds = 0.0
    """How much it has heard: Vosk's word times run on from one answer to the next."""


class Model:
    def __init__(self, folder: Path, language: Language, is_live: bool = True) -> None:
        self.language = language
        self.is_live = is_live
        # A damaged graph takes the whole process down, so a stranger is tried in another first.
        if folder != MODEL and not _loads(folder):
            raise UnusableError("broken_model", path=folder, cause="Vosk cannot load it")
        vosk.SetLogLevel(-2)
        try:
            self._model = vosk.Model(for_kaldi(folder)) if is_live else _for_recordings(folder)
        except Exception as error:  # Vosk raises nothing narrower.
            raise UnusableError("broken_model", path=folder, cause=error) from error
        self._recognisers: dict[Topic, Recogniser] = {}
        if missing := self._missing_words():
            words = ", ".join(missing[:5])
            raise UnusableError("model_lacks_words", path=folder, words=words, code=language.code)

    def knows(self, sentence: str) -> bool:
        return all(self._model.vosk_model_find_word(word) >= 0 for word in sentence.split())

    def _missing_words(self) -> list[str]:
        """The model needs every count, and at least one phrase for each meaning."""
        numbers = [[self.language.numbers.spell(n)] for n in range(RACE_CARDS + 1)]
        groups = [*numbers, *self.language.phrases.examples()]
        return [repr(group[0]) for group in groups if not any(map(self.knows, group))]

    def recogniser(self, topic: Topic) -> Recogniser:
        """One for each topic. `FinalResult`, unlike `Reset`, leaves nothing behind in it."""
        if topic not in self._recognisers or self._recognisers[topic].seconds > WORN_SECONDS:
            sentences = self.language.phrases.grammar(topic)
            known = {sentence for sentence in set(sentences) if self.knows(sentence)}
            grammar = json.dumps([s for s in sentences if s in known], ensure_ascii=False)
            recogniser = Recogniser(self._model, SAMPLE_RATE, grammar)
            recogniser.SetMaxAlternatives(ALTERNATIVES)
            recogniser.SetWords(True)
            self._recognisers[topic] = recogniser
        return self._recognisers[topic]


def _for_recordings(folder: Path) -> vosk.Model:
    """Vosk takes its options only from the model's folder, so a copy is loaded where it can be."""
    conf = Path("conf", "model.conf")
    with suppress(OSError), tempfile.TemporaryDirectory() as copy:
        options = (folder / conf).read_bytes().split()
        if LIVE_CHUNK in options:
            for part in ("am", "conf", "graph"):
                shutil.copytree(folder / part, Path(copy, part), copy_function=shutil.copyfile)
            Path(copy, conf).write_bytes(b"\n".join([*options, RECORDING_CHUNK]))
            return vosk.Model(for_kaldi(Path(copy)))
    return vosk.Model(for_kaldi(folder))


def _loads(folder: Path) -> bool:
    command = [sys.executable, "-P", "-c", _PROBE, for_kaldi(folder)]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0
