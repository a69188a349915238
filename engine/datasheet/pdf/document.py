"""The whole PDF: page one, the contents, the sections, page numbers and bookmarks."""

from collections.abc import Sequence
from io import BytesIO

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, CondPageBreak, Flowable, Frame, PageBreak, PageTemplate

from engine.datasheet.charts.styles import ACCENT, MUTED, PANEL, RULE, TONES
from engine.datasheet.formatting import itemised
from engine.datasheet.model import (
    Block,
    Bullets,
    Datasheet,
    Exhibit,
    Facts,
    Paragraph,
    Section,
    Subheading,
)
from engine.datasheet.paper import BOTTOM, PAPERS, SIDE, TOP
from engine.datasheet.pdf import fonts
from engine.datasheet.pdf.blocks import flowables, warning
from engine.datasheet.pdf.canvas import QuickCanvas
from engine.datasheet.pdf.charts import exhibit
from engine.datasheet.pdf.flow import (
    NOTE,
    SUBHEADING,
    Painted,
    Sized,
    beside,
    gap,
    panel,
    rule,
    stack,
    text,
)
from engine.datasheet.pdf.front import SMALLEST_TYPE, front_page, second_page
from engine.datasheet.pdf.typesetting import Style, draw_line, one_line, wrap
from engine.support.catalogues import locale_of
from engine.support.messages import speaking, tr

HEADING = Style(14, bold=True, colour=ACCENT, spacing=1.3)
ENTRY = Style(8.6, spacing=1.55)


def render_pdf(datasheet: Datasheet, brief: bool = False) -> bytes:
    """The `brief` has two pages."""
    with speaking(datasheet.language):
        return _Document(datasheet.as_brief() if brief else datasheet).render(brief)


class _Document:
    """Page numbers that are not yet known are drawn as PDF forms, which are filled in at the end."""

    def __init__(self, datasheet: Datasheet) -> None:
        self.datasheet = datasheet
        self.paper = PAPERS[datasheet.paper]
        self.width, self.height = self.paper[0] - 2 * SIDE, self.paper[1] - TOP - BOTTOM
        self.first_pages: dict[int, int] = {}

    def render(self, brief: bool) -> bytes:
        sheet, file = self.datasheet, BytesIO()
        frame = Frame(SIDE, BOTTOM, self.width, self.height, 0, 0, 0, 0)
        template = BaseDocTemplate(
            file,
            pagesize=self.paper,
            pageTemplates=[PageTemplate(frames=[frame], onPage=self._draw_margins)],
            title=fonts.visible(sheet.title),
            subject=sheet.kind,
            author="",
            creator="Causal Datasheet",
            lang=str(locale_of(sheet.language)).replace("_", "-"),
            initialFontName=fonts.font(fonts.LATIN).fontName,
        )
        alerts = list(sheet.alerts)
        if scripts := fonts.unprintable_scripts(sheet):
            alerts.append(
                tr(
                    "Some text is shown as {sign}, because there is no font for it: {scripts}.",
                    sign=fonts.REPLACEMENT,
                    scripts=itemised(scripts),
                )
            )
        story = [
            self._bookmark(0, tr("Summary")),
            front_page(sheet, alerts, self.width, self.height - 1),
            PageBreak(),
        ]
        if brief:
            story.append(second_page(sheet, self.width, self.height - 1))
        else:
            story.append(self._contents())
            for number, section in enumerate(sheet.sections, 1):
                story += self._section(number, section)
        template.build([*story, Painted(0, 0, self._fill_in_pages)], canvasmaker=QuickCanvas)
        return file.getvalue()

    def _section(self, number: int, section: Section) -> list[Flowable]:
        """A heading shares its page with the start of what follows, and an introduction never starts low."""
        story: list[Flowable] = []
        waiting: list[Sized] = [self._opening(number, section)]
        space = 20.0
        blocks = list(section.blocks)
        while blocks:
            first, block = len(blocks) == len(section.blocks), blocks.pop(0)
            before = (
                3 if waiting and not first else 6 if isinstance(block, Paragraph | Bullets | Facts) else 11
            )
            room = self.height - sum(part.height for part in waiting) - before - 1
            if isinstance(block, Exhibit):
                parts = [self._exhibit(block, blocks, room)]
            else:
                parts = flowables(block, self.width, room)
            if not parts:
                continue
            if waiting:
                waiting.append(gap(before))
            else:
                space = before
            waiting.append(parts[0])
            if not isinstance(block, Subheading):
                introduces = first and bool(blocks) and isinstance(block, Paragraph | Bullets)
                story += _kept_together(waiting, space, self.height / 3 if introduces else 0)
                story += [piece for part in parts[1:] for piece in _kept_together([part], 2.5)]
                waiting = []
        return story + (_kept_together(waiting, space) if waiting else [])

    def _opening(self, number: int, section: Section) -> Sized:
        def answered(width: float) -> Sized:
            question = text(section.question, Style(9.6, bold=True), width, most=6)
            return stack([question, text(section.answer, Style(9.6), width, most=20)])

        parts = [
            self._bookmark(number, section.title),
            text(f"{number}\xa0\xa0{section.title}", HEADING, self.width, most=3),
        ]
        if section.question or section.answer:
            parts += [gap(5), panel(answered, self.width, PANEL, ACCENT, 6)]
        return stack(parts)

    def _exhibit(self, block: Exhibit, following: list[Block], room: float) -> Sized:
        """Shrunk to share a page with its heading, and with any warning about it, taken from `following`."""
        after: list[Sized] = []
        while following and isinstance(following[0], Paragraph) and following[0].kind == "warning":
            after += [gap(6), warning(following[0].text, self.width)]
            del following[0]
        return stack([exhibit(block, self.width, room - sum(part.height for part in after)), *after])

    def _bookmark(self, number: int, title: str) -> Sized:
        def paint(canvas: Canvas) -> None:
            self.first_pages[number] = canvas.getPageNumber()
            canvas.bookmarkHorizontal(f"section{number}", 0, 12)
            canvas.addOutlineEntry(fonts.visible(title), f"section{number}")
            canvas.showOutline()

        return Painted(0, 0, paint)

    def _contents(self) -> Sized:
        width = (self.width - 28) / 2
        entries = [_entry(n, section.title, width) for n, section in enumerate(self.datasheet.sections, 1)]
        half = (len(entries) + 1) // 2
        columns = beside([stack(entries[:half]), stack(entries[half:])], 28)
        return stack(
            [
                text(tr("Contents"), SUBHEADING, self.width),
                gap(3),
                columns,
                gap(6),
                rule(self.width, RULE, 0.6),
            ]
        )

    def _draw_margins(self, canvas: Canvas, _: BaseDocTemplate) -> None:
        sheet, page = self.datasheet, canvas.getPageNumber()
        rule(self.width, RULE, 0.5).drawOn(canvas, SIDE, BOTTOM - 12)
        footer = sheet.footer if page == 1 else f"{sheet.footer} · {sheet.title}"
        for line in wrap(footer, _margin_style(page), self.width - 80, 1):
            draw_line(canvas, line, _margin_style(page), SIDE, BOTTOM - 22)
        _place_form(canvas, f"page{page}", SIDE + self.width, BOTTOM - 22)
        if sheet.draft:
            draw_line(
                canvas,
                one_line(tr("UNFINISHED STUDY: EVERY FIGURE IS PROVISIONAL")),
                Style(SMALLEST_TYPE, True, TONES["bad"][0]),
                self.paper[0] / 2,
                self.paper[1] - 30,
                0.5,
            )

    def _fill_in_pages(self, canvas: Canvas) -> None:
        pages = canvas.getPageNumber()
        forms = {
            f"page{page}": (tr("Page {page} of {pages}", page=page, pages=pages), _margin_style(page))
            for page in range(1, pages + 1)
        }
        forms |= {f"start{number}": (str(page), ENTRY) for number, page in self.first_pages.items()}
        for name, (words, style) in forms.items():
            canvas.beginForm(name, -100, -10, 2, 10)
            draw_line(canvas, one_line(words), style, 0, 0, 1)
            canvas.endForm()


def _margin_style(page: int) -> Style:
    return NOTE._replace(points=SMALLEST_TYPE) if page == 1 else NOTE


def _kept_together(parts: Sequence[Sized], space: float, least: float = 0) -> list[Flowable]:
    """Starts a new page unless there is room for all the parts up to the start of the last."""
    needed = sum(part.height for part in parts[:-1]) + parts[-1].least
    return [_RoomFor(max(needed, least), space), *parts]


class _RoomFor(CondPageBreak):
    """Leaves `space`, or turns the page if `needed` would not then fit. At the top it does neither."""

    def __init__(self, needed: float, space: float) -> None:
        super().__init__(needed + space)
        self.space = space

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        if self._doctemplateAttr("frame")._atTop:
            return 0, 0
        return super().wrap(width, height) if height < self.height else (0, self.space)


def _place_form(canvas: Canvas, name: str, x: float, y: float) -> None:
    canvas.saveState()
    canvas.translate(x, y)
    canvas.doForm(name)
    canvas.restoreState()


def _entry(number: int, title: str, width: float) -> Sized:
    def paint(canvas: Canvas) -> None:
        middle = ENTRY.leading / 2
        draw_line(canvas, one_line(str(number)), ENTRY._replace(colour=MUTED), 11, middle, 1)
        for line in wrap(title, ENTRY, width - 40, 1):
            draw_line(canvas, line, ENTRY, 18, middle)
        _place_form(canvas, f"start{number}", width, middle)
        canvas.linkRect("", f"section{number}", (0, 0, width, ENTRY.leading), relative=1)

    return Painted(width, ENTRY.leading, paint)
