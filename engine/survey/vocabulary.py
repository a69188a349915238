"""Words that surveys use for an absent answer. All are compared in their folded form."""

import re

from engine.survey.cells import folded


def _folded(words: str) -> frozenset[str]:
    return frozenset(folded(word.strip()) for word in words.split("|"))


# What programs write into an empty cell.
PLACEHOLDERS = _folded(
    "na | n/a | n.a. | n.a | <na> | nan | null | (null) | #null! | \\n | . | .. | - | -- | --- | — | ? | missing"
    "| #n/a | #value! | #div/0! | #ref! | #num! | #name? | inf | -inf | (blank) | s/o | n/d"
)
YES = _folded("yes | y | true | checked | selected | oui | sí | si | sim | ja | ndiyo")
NO = _folded("no | n | false | unchecked | not selected | non | não | nao | nein | hapana")

# Labels of numeric codes that stand for no answer at all.
MISSING_LABEL = re.compile(
    r"(?:.*missing(?:value|data)?s?|missing(?:[;:,/(-].*)?|noanswer|noresponse|nonresponse|notstated|refus(?:ed|al)"
    r"|notascertained|notrecorded|notreported|unknown|n/?a|(?:not|in)applicable|iap|niu.*|notinuniverse|notasked"
    r"|(?:legitimate|valid)?skip(?:ped)?|blank|manquante?|nonréponse|sininformación|sindato|omitted)"
)
# Answers that are kept when many give them, as they can mean something.
NON_ANSWER = re.compile(
    r"(?:dk|i?(?:dont|donot|doesnt|doesnot)(?:know|remember).*|notsure|unsure|unknown|notknown|refus(?:ed|al|e).{0,9}"
    r"|i?prefernot.*|declined?.{0,9}|noanswer|noresponse|notstated|notapplicable|inconsistent.*|flagged.*"
    r"|notadejureresident|nesaitpas|nsp|nosabe|nãosabe|noresponde)"
)


def plain(answer: str) -> str:
    """An answer folded further, so that a form's code name, such as dont_know, matches its wording."""
    return folded(answer).replace("_", "")
