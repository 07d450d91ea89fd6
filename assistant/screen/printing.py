"""The set to print, drawn with the same art and the same board as the screen."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.resources import files

from fpdf import FPDF

from ..game.board import HOPS, RACE_CARDS, Animal, Board, Card
from ..language import Language, read
from ..language.host import Host
from ..messages.intents import Act
from . import pictures
from .pictures import CARD_HEIGHT, CARD_WIDTH, Sprite

INK, RED = "#3b2616", "#c2342c"
MARGIN = 10
WIDEST_TOKEN = 25
STONE = 0.95
CARD_SCALE = 0.62
"""Millimetres for each unit of a card's picture: nine cards fit on A4 and on Letter."""
_LISTED = (
    "correct undo repeat position whose_turn place rule wait pause continue voice help quit wake"
)


def race_cards(board: Board) -> list[Card]:
    """Children lift from 32 cards, so a Hare deck of another size is scaled to that."""
    kinds, size = [card for card in Card if board.hare.get(card)], sum(board.hare.values())
    copies = Counter(kinds)  # No kind is lost, however rare.
    while copies.total() < RACE_CARDS:
        copies[max(kinds, key=lambda it: board.hare[it] * RACE_CARDS / size - copies[it])] += 1
    return list(copies.elements())


class _Set:
    def __init__(self, language: Language, paper: str) -> None:
        self.language = language
        self.words = read(language.code, "screen", dict[str, str])
        self.pdf = pdf = FPDF(format=paper)
        pdf.set_title(self.words["title"])
        pdf.set_auto_page_break(False)
        pdf.add_font(
            "text", fname=str(files("font_source_sans_pro") / "files/SourceSansPro-Bold.ttf")
        )
        pdf.set_font("text")
        pdf.set_draw_color(INK)

    def text(self, text: str, x: float, y: float, size: float, colour: str = INK) -> None:
        """Centred on the point; `size` is in millimetres."""
        self.pdf.set_font_size(size * self.pdf.k)
        self.pdf.set_text_color(colour)
        self.pdf.text(x - self.pdf.get_string_width(text) / 2, y + size * 0.33, text)

    def sprites(self, sprites: Sequence[Sprite], x: float, y: float, scale: float) -> None:
        for it in sprites:
            left, top, size = it.x - it.size / 2, it.y - it.size / 2, it.size * scale
            art = pictures.STATIC / "art" / f"{it.art}.svg"
            self.pdf.image(art, x + left * scale, y + top * scale, size, size)

    def track(self, board: Board) -> float:
        """Returns the width of a space."""
        pdf, garden = self.pdf, pictures.garden(board)
        pdf.add_page(orientation="landscape")
        width, height, horizon = garden.size
        scale = min((pdf.w - 2 * MARGIN) / width, (pdf.h - 2 * MARGIN) / height)
        x, y, radius = (
            (pdf.w - width * scale) / 2,
            (pdf.h - height * scale) / 2,
            garden.radius * scale,
        )
        for colour, depth in (("#c9eba6", height), ("#d9f0ff", horizon)):
            pdf.set_fill_color(colour)
            pdf.rect(x, y, width * scale, depth * scale, "F")
        self.text(self.words["title"], pdf.w / 2, y + horizon * scale / 2, 14)
        points = [(x + stone.x * scale, y + stone.y * scale) for stone in garden.stones]
        road = {"stroke_cap_style": "round", "stroke_join_style": "round"}
        with pdf.local_context(line_width=radius * 1.3, draw_color="#e6c38a", **road):
            pdf.polyline(points)
        self.sprites(garden.plants, x, y, scale)
        pdf.set_line_width(0.6)
        for space, (stone, (across, down)) in enumerate(zip(garden.stones, points, strict=True)):
            pdf.set_fill_color(stone.colour)
            pdf.circle(across, down, radius * STONE, "DF")
            label = str(space) if space else self.words["start"]
            self.text(label, across, down + radius * 0.2, radius * (0.8 if space else 0.6))
        self.sprites(garden.markers, x, y, scale)
        return 2 * radius * STONE

    def sheets(self, faces: Sequence[Callable[[float, float], None]]) -> None:
        pdf, width, height = self.pdf, CARD_WIDTH * CARD_SCALE, CARD_HEIGHT * CARD_SCALE
        for index, draw in enumerate(faces):
            if index % 9 == 0:
                pdf.add_page(orientation="portrait")
            row, column = divmod(index % 9, 3)
            x, y = pdf.w / 2 + (column - 1.5) * width, pdf.h / 2 + (row - 1.5) * height
            pdf.set_line_width(0.2)
            pdf.rect(x, y, width, height)
            draw(x, y)

    def race_card(self, card: Card, x: float, y: float) -> None:
        self.sprites(pictures.card_face(card), x + 4.5, y + 2, CARD_SCALE * 0.85)
        if card in HOPS:
            self.text(str(HOPS[card]), x + 11, y + 13, 22, RED)
        self.text(Host(self.language).word(f"card_{card}"), x + 31, y + 74.5, 5.5)

    def task_card(self, task: int, x: float, y: float) -> None:
        self.text(self.words["task"], x + 31, y + 8, 5.5)
        self.text(str(task), x + 31, y + 28, 36, RED)
        self.pdf.set_fill_color("#ffd45e")
        for dot in range(task):
            row, column = divmod(dot, 10)
            self.pdf.circle(
                x + 6.6 + column * 5.2 + 2 * (column > 4), y + 52 + row * 6.5, 2.2, "DF"
            )

    def tokens(self, x: float, y: float, *, space: float) -> None:
        """`space` is how wide one of the track's spaces is."""
        pdf, width = self.pdf, min(space, WIDEST_TOKEN)
        height, fold = width * 1.12, y + 32
        for left, animal in zip((x + 4, x + 33), Animal, strict=True):
            pdf.rect(left, fold - height, width, 2 * height)
            with pdf.local_context(dash_pattern={"dash": 1.5, "gap": 1.5}):
                pdf.line(left, fold, left + width, fold)
            for angle in (0, 180):
                with pdf.rotation(angle, left + width / 2, fold):
                    self.sprites(
                        [Sprite(animal, width / 2, height / 2, width * 0.92)], left, fold, 1
                    )
        self.paragraph(self.words["cut_tokens"], x + 3, y + 63, 56, 3.4)

    def paragraph(
        self, text: str, x: float, y: float, width: float, size: float, colour: str = INK
    ) -> None:
        self.pdf.set_font_size(size * self.pdf.k)
        self.pdf.set_text_color(colour)
        self.pdf.set_xy(x, y)
        self.pdf.multi_cell(width, size * 1.25, text, align="L")

    def _sayings(self) -> Iterator[tuple[str, list[str]]]:
        phrases, spell = self.language.phrases, self.language.numbers.spell
        counted = f"{spell(1)}, {spell(2)}, {spell(3)} … {spell(14)}"
        yield "count", [spell(14), phrases.example(phrases.of(Act.LIFTED)[0], 14), counted]
        yield "card", [Host(self.language).word(f"card_{card}") for card in Card]
        for act in map(Act, _LISTED.split()):
            names = phrases.names(act)
            if "" in names or len(names) == 1:
                yield act, phrases.samples(act, "" if "" in names else names[0], 13)[:2]
            else:
                shown = names if act is Act.VOICE else names[:2]
                yield act, [phrases.samples(act, name, 13)[0] for name in shown]

    def what_to_say(self) -> None:
        pdf = self.pdf
        pdf.add_page(orientation="portrait")
        self.text(self.words["what_to_say"], pdf.w / 2, 26, 13)
        self.sprites([Sprite("tortoise", 30, 24, 28), Sprite("hare", pdf.w - 30, 24, 28)], 0, 0, 1)
        for row, (key, sayings) in enumerate(self._sayings()):
            y = 45 + row * 13.8
            pdf.set_fill_color("#fff3c4" if row % 2 else "#ffffff")
            pdf.rect(MARGIN, y - 1.5, pdf.w - 2 * MARGIN, 13.8, "F")
            self.paragraph(self.words[f"say_{key}"], 13, y, 48, 4.2, RED)
            self.paragraph("  •  ".join(sayings), 64, y, pdf.w - 78, 4.4)


def document(board: Board, language: Language, paper: str) -> bytes:
    pages = _Set(language, paper)
    space = pages.track(board)
    faces = [partial(pages.race_card, card) for card in race_cards(board)]
    faces += [partial(pages.task_card, task) for task in board.tasks]
    pages.sheets([*faces, partial(pages.tokens, space=space)])
    pages.what_to_say()
    return bytes(pages.pdf.output())
