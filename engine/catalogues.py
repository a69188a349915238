"""The gettext catalogues that translate messages, one `.po` file for a language.

A file of the same name in the user's own folder corrects the bundled one, or adds a language.
"""

import gettext
import io
import string
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import resources
from engine.home import translations_folder

if TYPE_CHECKING:
    from babel import Locale
    from babel.messages import Catalog, Message

ENGLISH = "en"
FOLDER = resources.FOLDER / "translations"


def languages() -> dict[str, str]:
    """Each language's own name for itself, by code. A file that is named after no language is passed over."""
    from babel import UnknownLocaleError

    names = {ENGLISH: "English"}
    for code in sorted({path.stem for folder in _folders() for path in folder.glob("*.po")} - {ENGLISH}):
        with suppress(UnknownLocaleError, ValueError):
            names[code] = (locale_of(code).display_name or code).title()
    return names


def files_named(name: str) -> list[Path]:
    """The bundled file, then the user's, of those that exist."""
    return [folder / name for folder in _folders() if (folder / name).is_file()]


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    """A message that the catalogue lacks stays in English."""
    if language == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages import Catalog, mofile

    merged = Catalog(locale_of(language), fuzzy=False)
    for entries in filter(None, (_read(path, language) for path in files_named(f"{language}.po"))):
        if not len(merged):  # the first file says how many plural forms there are
            merged.mime_headers = [("Plural-Forms", entries.plural_forms)]
        for entry in _entries(entries):
            if fits(entry):
                merged.delete(entry.id)
                merged[entry.id] = entry
    compiled = io.BytesIO()
    mofile.write_mo(compiled, merged)
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def faults(language: str) -> list[tuple[Path, int | None]]:
    """The line of each entry that cannot be used; None for a file that cannot be read at all."""
    found: list[tuple[Path, int | None]] = []
    for path in files_named(f"{language}.po"):
        if path.parent != FOLDER:
            entries = _read(path, language)
            lines = (
                [None] if entries is None else [each.lineno for each in _entries(entries) if not fits(each)]
            )
            found += [(path, line) for line in lines]
    return found


def fits(entry: "Message") -> bool:
    """Whether a translation has the placeholders of its English. A plural's form may leave out the count."""
    english, forms = (
        [text] if isinstance(text, str) else list(text or ()) for text in (entry.id, entry.string)
    )
    wanted = set().union(*map(_placeholders, english))
    needed = {each for each in wanted if not (entry.pluralizable and each[0] == "count")}
    try:
        return all(form and needed <= _placeholders(form) <= wanted for form in forms)
    except ValueError:  # a brace that is never closed
        return False


@cache
def locale_of(language: str) -> "Locale":
    from babel import Locale

    return Locale.parse("en_GB" if language == ENGLISH else language)


def _folders() -> tuple[Path, Path]:
    return FOLDER, translations_folder()


def _read(path: Path, language: str) -> "Catalog | None":
    from babel.messages import pofile

    try:
        return pofile.read_po(io.StringIO(path.read_text("utf-8-sig")), language, abort_invalid=True)
    except (OSError, ValueError, pofile.PoFileError):
        return None


def _entries(entries: "Catalog | None") -> Iterator["Message"]:
    """Those that someone has translated."""
    return (each for each in entries or () if each.id and any(each.string or ()) and not each.fuzzy)


def _placeholders(text: str) -> set[tuple[str, str | None, str | None]]:
    return {
        (name, style, cast) for _, name, style, cast in string.Formatter().parse(text) if name is not None
    }
