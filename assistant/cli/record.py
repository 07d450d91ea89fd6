"""`tortoise record`: a folder of a family's own voices, which the benchmark and the recipe read."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, closing

from ..audio import SAMPLE_RATE
from ..audio.files import Recorder
from ..errors import UnusableError
from ..game.board import RACE_CARDS, Card
from ..language import Language
from ..messages.intents import Act
from ..messages.outputs import Line
from .booth import Booth
from .context import Context

COLUMNS = ("path", "kind", "language", "speaker", "age", "seconds", "text")
MOST_SILENCES = 3
_COMMANDS = (Act.UNDO, Act.REPEAT, Act.HELP, Act.PAUSE, Act.CONTINUE, Act.WAKE)


def _script(language: Language) -> Iterator[tuple[str, str]]:
    """The kind of each clip, and its words."""
    phrases, spell = language.phrases, language.numbers.spell
    for act in (Act.YES, Act.NO):
        yield "yes-no", phrases.of(act)[0].words[0]
    for number in range(RACE_CARDS + 1):
        yield "number", spell(number)
    for card in Card:
        yield "command", phrases.samples(Act.CARD, card, 0)[0]
    for act in _COMMANDS:
        yield "command", phrases.samples(act, "", 0)[0]
    yield "counting", " ".join(spell(n + 1) for n in range(20))


def run(context: Context) -> None:
    given = context.options
    context.require_agreement("record_consent", path=given.folder)
    speaker = "family-" + re.sub(r"\W+", "-", given.speaker.lower())[:40]
    table = given.folder / ("dev.tsv" if given.test else "train.tsv")
    clips = given.folder / speaker / context.code
    with ExitStack() as stack:
        booth, silences = Booth(context, stack), 0
        clips.mkdir(parents=True, exist_ok=True)
        if not table.exists():
            table.write_text("\t".join(COLUMNS) + "\n", "utf-8")
        # Both tables are searched, so that no clip is both trained on and measured.
        listed = "".join(path.read_text("utf-8") for path in given.folder.glob("*.tsv"))
        booth.settle()
        for kind, words in _script(context.language):
            path = clips / f"{kind}-{words[:20].strip().replace(' ', '-')}.wav"
            name = path.relative_to(given.folder).as_posix()
            if f"{name}\t" in listed:
                continue
            counting = kind == "counting"
            booth.say(Line("please_count" if counting else "please_say", {"words": words}))
            if (samples := booth.reply(3 if counting else 0.8)) is None:
                if (silences := silences + 1) == MOST_SILENCES:
                    raise UnusableError("record_nothing")
                continue
            silences = 0
            with closing(Recorder(path, SAMPLE_RATE)) as recorder:
                recorder.write(samples)
            seconds = f"{len(samples) / SAMPLE_RATE:.2f}"
            with table.open("a", encoding="utf-8") as file:
                print(
                    name,
                    kind,
                    context.code,
                    speaker,
                    given.age or "",
                    seconds,
                    words,
                    sep="\t",
                    file=file,
                )
        booth.say(Line("thank_you"))
    context.tell("written", path=table)
