"""Plain text in Word's paragraphs, whichever way it runs."""

import re
import unicodedata
from itertools import groupby
from typing import Any

from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph
from docx.text.run import Run

from engine.support import isolates
from engine.support.writing import xml_safe

_LEFTWARD_MARK, _RIGHTWARD_MARK = "\u200f", "\u200e"


def element(tag: str, **attributes: object) -> Any:
    return OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(value) for name, value in attributes.items()})


def write(paragraph: Paragraph, text: str, style: str | None = None) -> Paragraph:
    """Word knows no isolates, so a mark of the sentence's own direction stands on each side of a name."""
    if not isolates.has_leftwards(text):
        _run(paragraph, isolates.without_isolates(text), style)
        return paragraph
    leftwards = isolates.begins_leftwards(text)
    if leftwards and not paragraph.runs:
        paragraph._p.get_or_add_pPr().insert_element_before(element("bidi"), "w:jc")
    text = re.sub(f"[{isolates.MARKS}]+", _LEFTWARD_MARK if leftwards else _RIGHTWARD_MARK, text)
    for runs_leftwards, words in groupby(re.findall(r"\w+|\s+|.", text), _Direction()):
        Run(_run(paragraph, "".join(words), style), paragraph).font.rtl = runs_leftwards or None
    return paragraph


def field(paragraph: Paragraph, instruction: str, shown: object) -> None:
    """A number that Word keeps up to date, such as a page's or a table's."""
    simple = element("fldSimple", instr=instruction)
    simple.append(paragraph.add_run(str(shown))._r)
    paragraph._p.append(simple)


def _run(paragraph: Paragraph, text: str, style: str | None) -> Any:
    """As `add_run` makes it, which takes ten times as long over the cells of a table."""
    run, text = _child(paragraph._p, "w:r"), xml_safe(text)
    if style:
        _child(_child(run, "w:rPr"), "w:rStyle").set(qn("w:val"), style)
    if re.search("[\t\r\n]", text):
        run.text = text  # which gives each its own element
    elif text:
        (words := _child(run, "w:t")).text = text
        if text != text.strip():
            words.set(qn("xml:space"), "preserve")
    return run


def _child(parent: Any, tag: str) -> Any:
    parent.append(child := parent.makeelement(qn(tag)))
    return child


class _Direction:
    """Spaces and signs go the way of the last letter before them."""

    leftwards = False

    def __call__(self, word: str) -> bool:
        if (kind := unicodedata.bidirectional(word[0])) in ("L", *isolates.LEFTWARDS):
            self.leftwards = kind != "L"
        return self.leftwards
