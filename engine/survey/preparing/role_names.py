"""What columns that are not questions tend to be called. Names are matched as lower-case words."""

import re

_ANY = r"(?:.* )?"
_CODE = r"(?:id|no|nr|num|number|code|name|identification|identifier)"
_STAFF = (
    r"(?:interviewer|enumerator|enum|surveyor|supervisor|editor|keyer|measurer|enqu[eê]teur|encuestador"
    r"|data (?:collector|entry \w+)|team|device)"
)


def _either(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


IDENTIFIER = _either(
    rf"{_ANY}(?:id|uuid|guid|identifier|identification)(?: (?:\d+|no|number|code))?",
    r"id .*|id(?:no|num|code|hh)\w*|\w+(?<!val|lip|cov|orb|ybr|hum|rap|sol)(?<![aeiouk ])id|caseid",
    r"(?:case|record|row|serial|sequence|subject|participant|respondent|patient|household|hh|person"
    rf"|questionnaire|interview|form|study|structure|dwelling)s? ?(?:sequence )?{_CODE}",
    r"case|record|row ?names?|unnamed \d+|serial|subject|obs|seqn?|s ?no?",
)
PERSONAL = _either(
    rf"{_ANY}(?:first|last|full|sur|user|your|respondents?|head|child|mother|father) ?name",
    rf"{_ANY}(?:e ?mail(?: address)?|(?:tele)?phone(?: ?(?:no|number))?|mobile (?:no|number)|signature)",
    rf"{_ANY}(?:address|(?:zip|post|postal) ?code)",
    r"name(?: of .*)?|nom|nombre",
)
POSITION = _either(
    rf"{_ANY}(?:latitude|longitude|lat|lon|lng|geopoint|geolocation|coordinates?)", rf"{_ANY}gps(?: .*)?|long"
)
FIELDWORK = _either(
    rf"(?:(?:field|office|{_CODE}(?: of)?(?: the)?) )?{_STAFF}s?(?: ?{_CODE})?",
    r"results? of .*interview|interview (?:result|status|duration|length)",
    r"(?:duration|length|start|end) of interview.*|total number of visits",
    r"(?:informed )?consent(?: .*)?|imputation flag|data release cycle|.*comment code",
    # The bookkeeping of DHS recodes and MICS files.
    rf".*line number.*|{_ANY}selected for .*|flag for .*|completeness of .*|entries in .*history",
    r"index (?:to|last) .*|.*(?:of|to|before) calendar.*|.*calendar columns",
)
DATE = _either(
    rf"{_ANY}(?:date|timestamp|datetime|cmc|dob|fecha)(?: .*)?|(?:start|end|submission) ?time",
    rf"{_ANY}(?:day|month|year|hour|minute)s? of (?:the )?(?:interview|survey|visit|death)",
    rf"{_ANY}(?:day|month) of birth(?: of \w+)?|(?:interview|survey) (?:day|month)",
)
BIRTH_YEAR = _either(rf"{_ANY}(?:year of birth(?: of \w+)?|birth ?year|yob)")
CLUSTER = _either(
    rf"{_ANY}(?:\w*psu|(?:primary sampling|ultimate area) unit|enumeration area|ea)(?: ?{_CODE})?",
    rf"{_ANY}(?:cluster|clust|grappe|conglomerado|upm)(?: ?{_CODE})?",
)
PLACE = _either(
    rf"{_ANY}(?:village|community|neighbou?rhood|settlement|hamlet|locality|camp|ward)(?: ?{_CODE})?",
    rf"{_ANY}(?:kebele|barangay|commune|comunidad|quartier)(?: ?{_CODE})?",
    rf"(?:school|clinic|facility|hospital|site|cent(?:re|er)) ?{_CODE}",
)
STRATUM = _either(rf"{_ANY}(?:\w*strat(?:a|um)|\w{{3,}}stra|stratification|estrato|strate)(?: .*)?")
NOMINAL = _either(  # their numbers stand for names
    r"(?:(?:respondent|husband|partner|mother|father|home|birth|main)s? )?"
    r"(?:district|county|province|region|state|country|zone|governorate|municipality|parish"
    r"|occupation|ethnicity|ethnic group|tribe|caste|religion)(?: of (?:residence|birth|origin))?"
)
SPECIFY = _either(rf"{_ANY}(?:other|specify|text|comments?|remarks?|notes?|open ended response)")

# These three are searched for anywhere in a name.
WEIGHT = _either(r"weight|wgt|wght|\bwt|wt\d*\b|\bpw\b|\bpond[eé]r|\bpoids\b|\bpeso\b|expansi[oó]n")
SAMPLING = _either(
    r"\b(?:sampl|survey|design|probab|post ?strat|replicate|final|fnl|analy|rak|svy|pw)",
    r"\b(?:household|hh|person|interview|exam|pond|factor)",
)
BODY = _either(r"\b(?:kg|kilo|lbs?\b|pound|gram|body|birth|loss|gain|change|child|baby|for age|for height)")


def words_of(text: str) -> str:
    """The words of a name or label, without a form's group path or anything in brackets."""
    text = re.sub(r"^[\w-]+(?:/[\w-]+)*/(?=[\w-]+$)|\([^)]*\)|['’]", "", text)
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower()))
