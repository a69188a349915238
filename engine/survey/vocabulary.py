"""Words that surveys use for an absent answer. All are compared in their folded form."""

import re

from engine.survey.spelling import folded


def _folded(words: str) -> frozenset[str]:
    return frozenset(folded(word.strip()) for word in words.split("|"))


# What programs write into an empty cell.
PLACEHOLDERS = _folded(
    "na | n/a | n.a. | n.a | <na> | nan | null | (null) | \\n | . | .. | - | -- | --- | — | ? | missing"
    "| (blank) | s/o | n/d | inf | -inf | ##n/a## | #n/a | #null! | #value! | #div/0! | #ref! | #num!"
)
YES = _folded("yes | y | true | checked | selected | oui | sí | si | sim | ja | ndiyo")
NO = _folded("no | n | false | unchecked | not selected | non | não | nao | nein | hapana")

# Labels of numeric codes that stand for no answer at all.
MISSING_LABEL = re.compile(
    r"(?:(?:dk|dontknow|system|user|refused|other)[/,]?(?:or)?)?missing(?:values?|data|[;:,/(-].*)?"
    r"|noanswer|no(?:n-?)?response|not(?:stated|ascertained|recorded|reported|asked|inuniverse)"
    r"|refus(?:ed|al)|unknown|n/?a|(?:not|in)applicable|iap|niu(?:\(.*)?|(?:legitimate|valid)skip|skipped"
    r"|omitted|manquante?|non-?réponse|sininformación|sindato"
)
# Answers that are kept when many give them, as they can mean something.
NON_ANSWER = re.compile(
    r"dk|i?(?:dont|donot|doesnt|doesnot)(?:know|remember).*|notsure|unsure|unknown|notknown"
    r"|refus(?:ed|al|e)(?:toanswer)?|i?prefernot(?:to)?(?:say|answer)|declined?(?:toanswer)?|noanswer"
    r"|noresponse|notstated|notapplicable|inconsistent|flaggedcases|notadejureresident"
    r"|nesaitpas|nsp|nosabe|nãosabe|noresponde"
)


def plain(answer: str) -> str:
    """An answer folded further, so that a form's code name, such as dont_know, matches its wording."""
    return folded(answer).replace("_", "")
