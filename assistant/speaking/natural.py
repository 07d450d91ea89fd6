"""The optional Piper voices."""

from pathlib import Path

from ..messages import UnusableError, cause_of

REPOSITORY = "rhasspy/piper-voices"
VOICES = {
    "en": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "hu": "hu/hu_HU/anna/medium/hu_HU-anna-medium.onnx",
}


def path(home: Path, language: str) -> Path:
    return home / "voices" / VOICES.get(language, f"{language}.onnx")


def fetch(home: Path, language: str) -> None:
    try:
        import piper  # noqa: F401
        from huggingface_hub import hf_hub_download

        for name in (VOICES[language] + ".json", VOICES[language]):
            hf_hub_download(REPOSITORY, name, local_dir=home / "voices")
    except Exception as error:  # The hub's client has many errors and no common one.
        raise UnusableError("no_natural_voice", cause=cause_of(error)[:120]) from error
