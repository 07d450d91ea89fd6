"""All that the page shows: the dialogue's last scene and open question, and what is being said."""

from typing import Literal

import msgspec
from msgspec.structs import replace

from ..messages import Asked, Attention, Counting, Event, Heard, Said, Scene, Step

MOST_CAPTIONS = 12


class View(msgspec.Struct, kw_only=True):
    scene: Scene
    language: str
    sound: Literal["devices", "offered", "wanted"]
    """Whether a page may be the microphone and speaker, or must."""
    sound_is_taken: bool = False
    asked: Asked = Asked()
    speaking: bool = False
    hears: bool = False
    counting: int | None = None
    captions: list[str] = []
    answers: int = 0
    """How many have been understood. The next caption after one begins afresh."""
    captioned_at: int = 0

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
        return True
