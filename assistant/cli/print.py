"""`tortoise print`."""

from contextlib import suppress

from ..causes import Cause
from ..errors import UnusableError
from ..screen.printing import document
from ..storage import boards, settings
from .context import Context


def run(context: Context) -> None:
    given = context.options
    saved = context.settings
    track = given.track or saved.track or saved.printed or "long"
    board = context.given_board() or (boards.assumed() | boards.own(context.home))[track]
    if given.file.suffix.lower() != ".pdf":
        raise UnusableError("bad_option", option=given.file, cause=Cause("not_pdf"))
    context.write(given.file, document(board, context.language, given.paper))
    if not (given.board or (saved.box and saved.track)):  # The next race is to fit the paper.
        with suppress(OSError):
            settings.save(context.home, {"printed": track, "track": saved.track and track})
