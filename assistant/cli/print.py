"""`tortoise print`."""

from ..messages import UnusableError
from ..screen.printing import document
from ..storage import boards
from .context import Context


def run(context: Context) -> None:
    given = context.options
    track = given.track or context.settings.track or "long"
    board = context.given_board() or (boards.assumed() | boards.own(context.home))[track]
    if given.file.suffix.lower() != ".pdf":
        raise UnusableError("bad_option", option=given.file, cause="the name must end in .pdf")
    context.write(given.file, document(board, context.language, given.paper))
