"""What must hold of the table's page on every screen."""

SIZES = [(360, 640), (375, 553), (802, 293), (768, 954), (1024, 768)]
UNREADABLE = """() => {
  const visible = (selector) => [...document.querySelectorAll(selector)]
    .filter((node) => node.getBoundingClientRect().width > 1);
  const isInside = (inner, outer) => ["top", "left"].every((side) => inner[side] >= outer[side] - 1)
    && ["bottom", "right"].every((side) => inner[side] <= outer[side] + 1);
  const box = (node) => node.getBoundingClientRect();
  const faults = {
    "off the screen": visible("button, a, li, #tiles > *, #words, .token image, [data-stone]")
      .filter((node) => !isInside(box(node), new DOMRect(0, 0, innerWidth, innerHeight))),
    "scrolls": [document.documentElement].filter((node) => node.scrollWidth > innerWidth),
    "squeezed": [document.querySelector("#field")].filter((node) => box(node).height < 100),
    "out of the garden": visible("[data-stone], #winner > *, #finish h1")
      .filter((node) => !isInside(box(node), box(document.querySelector("#field")))),
    "too small a winner": visible("#winner img").filter((node) => box(node).height < 50),
    "too small to tap": visible("#answers button, #notice button")
      .filter((node) => Math.min(box(node).width, box(node).height) < 36),
    "cut off": visible(`#asked, [aria-current="true"] span, #question > *, h2, button > span,
      button > .face, #cup > *, #task > *, #refused, main > *`)
      .filter((node) => !isInside(box(node), box(node.parentNode))),
    "small print": visible("span, h2, p, [data-stone] text")
      .filter((node) => parseFloat(getComputedStyle(node).fontSize) < 12),
    "sliced": visible("#captions").filter((node) => {
      const lines = box(node).height / parseFloat(getComputedStyle(node).lineHeight);
      return Math.abs(lines - Math.round(lines)) > 0.05;
    }),
  };
  return Object.entries(faults).flatMap(
    ([fault, nodes]) => nodes.map((node) => `${fault}: ${node.outerHTML.slice(0, 80)}`));
}"""
DRAWN = "() => new Promise((done) => new ResizeObserver(() => done()).observe(document.body))"


def look(page, sizes=SIZES):
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(DRAWN)
        faults = page.evaluate(UNREADABLE)
        assert not faults, (width, faults, page.text_content("#asked"))
