"""The gettext catalogues that translate messages, one `.po` file for a language."""

import gettext
import io
from functools import cache
from typing import TYPE_CHECKING

import resources

if TYPE_CHECKING:
    from babel import Locale

ENGLISH = "en"
FOLDER = resources.FOLDER / "translations"


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    """A message that the catalogue lacks stays in English."""
    if language == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with (FOLDER / f"{language}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source, language))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


@cache
def locale_of(language: str) -> "Locale":
    from babel import Locale

    return Locale.parse("en_GB" if language == ENGLISH else language)
