"""All that the page shows: the dialogue's last scene and open question, and what is being said."""

from typing import Literal

import msgspec
from msgspec.structs import replace

from ..language import load
from ..messages.events import Asked, Attention, Counting, Event, Heard, Said, Scene, Step

MOST_CAPTIONS = 12


class View(msgspec.Struct, kw_only=True):
    scene: Scene
    language: str
    sound: Literal["devices", "offered", "wanted"]
    """Whether a page may be the microphone and speaker, or must."""
    sound_is_taken: bool = False
    asked: Asked = Asked()
    question: str = ""
    """The open one, in words."""
    speaking: bool = False
    hears: bool = False
    counting: int | None = None
    captions: list[str] = []
    answers: int = 0
    """How many have been understood. The next caption after one begins afresh."""
    captioned_at: int = 0

    def _wordings(self) -> list[str]:
        """Of the open question, without any lesson."""
        language, asked = load(self.language), self.asked
        spoken, by_touch = language.lines, language.lines.for_touch()
        return [
            lines.fill(wording, asked.values, language.numbers)
            for lines in ((spoken, by_touch) if self.hears else (by_touch, spoken))
            for wording in (lines.wordings(asked.key) if asked.key else ())
        ]

    def _word_the_question(self) -> None:
        """As it was last said, so that the captions need not show it too."""
        wordings = self._wordings()
        said = (it for it in (*reversed(self.captions), self.question) if it in wordings)
        self.question = next(said, wordings[0] if wordings else "")

    def follow(self, event: Event) -> bool:
        """Returns whether the event is one that the page shows."""
        match event:
            case Scene():
                self.scene, self.asked = event, event.asked
            case Step(animal=animal, space=space):
                self.scene = replace(self.scene, **{animal.value: space})
            case Attention():
                self.language = event.language
                self.speaking, self.hears = event.speaking, event.hears
            case Counting(number):
                self.counting = number
            case Said(text):
                is_same_reply = self.captioned_at == self.answers
                earlier = self.captions[1 - MOST_CAPTIONS :] if is_same_reply else []
                self.captions, self.captioned_at = [*earlier, text], self.answers
            case Heard(meaning=meaning) if meaning is not None:
                self.answers += 1
            case _:
                return False
        self._word_the_question()
        return True
