"""`tortoise print`."""

from ..causes import Cause
from ..dialogue.family.evening import Evening, Options, Tonight
from ..errors import UnusableError, cause_of
from ..screen.printing import document
from ..storage import boards, settings
from .context import Context


def _play_on_it(context: Context, evening: Evening) -> None:
    if not (patches := evening.once_printed(context.settings)):
        context.tell("printed_beside_the_box")
        return
    is_given = evening.source == "given"
    if is_given and (kept := boards.put_in_place(context.home, evening.track, evening.board)):
        context.tell("earlier_board", path=kept)
    settings.apply(context.home, patches)


def run(context: Context) -> None:
    given = context.options
    options = Options(track=given.track, board=context.given_board())
    own = {} if options.board else boards.own(context.home)
    evening = Evening.merged(
        context.settings, options, Tonight(), own=own, assumed=boards.assumed()
    )
    if given.file.suffix.lower() != ".pdf":
        raise UnusableError("bad_option", option=given.file, cause=Cause("not_pdf"))
    context.write(given.file, document(evening.board, context.language, given.paper))
    try:
        _play_on_it(context, evening)
    except OSError as error:
        context.warn("unwritable_file", path=context.home, cause=cause_of(error))
