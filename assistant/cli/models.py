"""`tortoise models`."""

from tqdm import tqdm

from .. import parakeet
from ..errors import UnusableError
from ..hearing.model import Model
from ..language import available
from ..parakeet.install import SIZES, install, is_installed, is_on_the_disk, is_whole, remove
from ..storage import models, settings
from .context import Context
from .terminal import progress_bar

BUILT_IN = "built-in"


def make_default(context: Context, name: str, code: str) -> None:
    chosen = {key: value for key, value in context.settings.models.items() if key != code}
    settings.save(context.home, {"models": chosen if name == BUILT_IN else chosen | {code: name}})


def _list(context: Context) -> None:
    installed, chosen = models.installed(context.home), settings.read(context.home).models
    for name in (BUILT_IN, *sorted({*installed, *models.CATALOGUE})):
        used = [code for code in available() if chosen.get(code, BUILT_IN) == name]
        if name == BUILT_IN or name in installed:
            state = context.text(
                "model_default" if used else "model_installed", codes=", ".join(used)
            )
        else:
            state = context.text(
                "model_available", name=name, size=models.CATALOGUE[name].download.size / 1e6
            )
        print(f"{name:<30}{state}")
    missing = "parakeet_partial" if is_on_the_disk(context.home) else "parakeet_available"
    key = "parakeet_in_use" if is_whole(context.home) else missing
    print(f"{parakeet.NAME:<30}{context.text(key, **SIZES)}")


def _parakeet(context: Context, action: str) -> None:
    if action == "get":
        context.warn("parakeet_credit")
        if not is_installed(context.home):
            context.warn("parakeet_sizes", **SIZES)
        with progress_bar() as progress:
            install(context.home, progress)
    elif action == "remove" and is_on_the_disk(context.home):
        remove(context.home)
    elif action != "list" and not is_installed(context.home):
        raise UnusableError("unknown_model", name=parakeet.NAME)


def run(context: Context) -> None:
    action, name = context.options.action, context.options.name
    installed, listed = models.installed(context.home), models.CATALOGUE.get(name)
    if name == parakeet.NAME:
        _parakeet(context, action)
    elif action == "get" and listed and name not in installed:
        with tqdm(total=listed.download.size, unit="B", unit_scale=True) as bar:
            models.get(context.home, name, listed.download, lambda have: bar.update(have - bar.n))
    elif action == "use" and (name == BUILT_IN or name in installed):
        context.code = listed.language if listed else context.code
        if name != BUILT_IN:
            Model(installed[name], context.language)
        make_default(context, name, context.code)
    elif action == "remove" and name in installed:
        if name in (chosen := context.settings.models).values():
            settings.save(context.home, {"models": {k: v for k, v in chosen.items() if v != name}})
        models.remove(installed[name])
    elif action != "list" and not (action == "get" and name in installed):
        raise UnusableError("unknown_model", name=name)
    _list(context)
