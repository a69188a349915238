"""Read and write what the team knows as lines of text, typed or saved from a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from engine.errors import UserError
from engine.graphs.knowledge import Knowledge, unknown_name

LARGEST_FILE = 1_000_000  # bytes
EXAMPLES = "“tier 1: age, sex”, “forbid: income -> region” or “require: age -> births”"

ARROW = "[-–—=]+>|→|<[-–—]+|←"
_RULE = re.compile(
    r"""[\s"“”,;|*•-]*
    (?:tier[\s_]*(?P<tier>\d{1,4})|(?P<forbidden>forbid(?:den)?)|(?P<required>required?))
    (?:\s+arrows?(?=\s*:))?["”]?(?P<separator>[\s:=]*[,;\t|]|[\s:=]+|$)(?P<rest>.*)""",
    re.IGNORECASE | re.VERBOSE,
)
_PART = re.compile(
    rf"""\s*(?:"(?P<quoted>(?:[^"]|"")*)"|“(?P<curly>[^”]*)”|(?P<bare>.*?))
    [^\S\t]*(?P<then>{ARROW}|[,;\t|]|$)""",
    re.VERBOSE,
)


def read_knowledge(path: Path, names: Sequence[str], labels: Mapping[str, str] | None = None) -> Knowledge:
    """A column may be called by its name or its label. The result has been checked for loops and clashes."""
    from charset_normalizer import from_bytes

    path = Path(path)
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise UserError(
            f"{path} cannot be read ({error.strerror}): choose another file.", "knowledge"
        ) from None
    if len(data) > LARGEST_FILE:
        raise UserError(
            f"{path.name} is over 1 MB, too large to be a list of rules: choose another.", "knowledge"
        )
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if text is None or data.startswith(b"PK"):
        raise UserError(f"{path.name} is not plain text: save it as text or CSV, in UTF-8.", "knowledge")
    knowledge = parse_knowledge(str(text), names, labels)
    if knowledge.empty:
        raise UserError(f"{path.name} holds no rule: write lines such as {EXAMPLES}.", "knowledge")
    return knowledge


def parse_knowledge(text: str, names: Sequence[str], labels: Mapping[str, str] | None = None) -> Knowledge:
    columns = _Columns(names, labels or {})
    tiers: dict[int, list[str]] = defaultdict(list)
    arrows: dict[str, list[tuple[str, str]]] = {"forbidden": [], "required": []}
    for number, line in enumerate(text.lstrip("\ufeff").splitlines(), 1):
        content = line.strip().strip('",;|\t ')
        if not content or content.startswith("#"):
            continue
        try:
            rule = _RULE.fullmatch(_unwrapped(line))
            if rule is None and not (tiers or any(arrows.values())) and _is_heading(line, columns):
                continue
            if rule is None:
                raise UserError(f"it is not a rule: start it with its kind, as in {EXAMPLES}.")
            parts, joints = _split(rule["rest"], columns)
            if rule["tier"]:
                if any(_is_arrow(joint) for joint in joints):
                    raise UserError("a tier cannot hold an arrow: list its columns with commas between them.")
                tiers[int(rule["tier"])] += parts
            elif parts:
                arrows["forbidden" if rule["forbidden"] else "required"] += _arrows(parts, joints)
        except UserError as error:
            raise UserError(f"On line {number} of what is known, {error}", "knowledge") from None
    if tiers and min(tiers) > 1:
        tiers[1] = []  # only a tier numbered 1 is closed to all other columns
    knowledge = Knowledge(
        tiers=tuple(tuple(dict.fromkeys(tiers[number])) for number in sorted(tiers)),
        forbidden=tuple(dict.fromkeys(arrows["forbidden"])),
        required=tuple(dict.fromkeys(arrows["required"])),
    )
    knowledge.constraints(names)
    return knowledge


def knowledge_text(knowledge: Knowledge) -> str:
    """What `parse_knowledge` reads back."""

    def listed(names: Sequence[str]) -> list[str]:
        return [name if re.fullmatch(r"[\w./]+", name) else _quoted(name) for name in names]

    lines = [f"tier {number}: {', '.join(listed(tier))}" for number, tier in enumerate(knowledge.tiers, 1)]
    lines += [f"forbid: {' -> '.join(listed(arrow))}" for arrow in knowledge.forbidden]
    lines += [f"require: {' -> '.join(listed(arrow))}" for arrow in knowledge.required]
    return "\n".join(lines) + "\n"


class _Columns:
    """Finds a column by its exact name, or else by its name or label whatever the case and spacing."""

    def __init__(self, names: Sequence[str], labels: Mapping[str, str]) -> None:
        self.names = names
        self.by_name, self.by_label = defaultdict(list), defaultdict(list)
        for name in names:
            self.by_name[_loosely(name)].append(name)
            self.by_label[_loosely(labels.get(name, name))].append(name)

    def matches(self, text: str) -> list[str]:
        if text in self.names:
            return [text]
        return self.by_name.get(_loosely(text)) or self.by_label.get(_loosely(text), [])

    def find(self, text: str) -> str:
        found = self.matches(text) or self.matches(text.strip("'‘’."))
        if not found:
            raise UserError(unknown_name(text, self.names))
        if len(found) > 1:
            raise UserError(f"“{text}” could be “{found[0]}” or “{found[1]}”: write the column's exact name.")
        return found[0]


def _is_heading(line: str, columns: _Columns) -> bool:
    """A title or a row of headers. A mistyped rule would name a column, and must not be passed over."""
    return not any(columns.matches(word) for word in re.split(r'[\s:,;|"]+', line)) and not any(
        columns.matches(cell) or _is_arrow(cell) for cell in re.split(rf'[:,;|\t"]|({ARROW})', line) if cell
    )


def _unwrapped(line: str) -> str:
    """A spreadsheet that holds a whole rule in one cell saves it in quotes."""
    if re.fullmatch(r'"(?:[^"]|"")*"[,;\t]*', line.strip()):
        return next(csv.reader(io.StringIO(line.strip().rstrip(",;\t"))))[0]
    return line


def _split(text: str, columns: _Columns) -> tuple[list[str], list[str]]:
    """The columns named in `text`, and the comma or arrow between each and the next."""
    parts: list[str] = []
    joints: list[str] = []
    for part in _PART.finditer(text):
        name = (part["quoted"] or "").replace('""', '"') or part["curly"] or part["bare"] or ""
        if part["bare"] and not columns.matches(name):
            name, remark, _ = name.partition("#")
            if remark:
                parts += [columns.find(name.strip())] if name.strip() else []
                break
        if _is_arrow(name):  # in a cell of its own
            joints[-1:] = [name]
        elif name:
            parts.append(columns.find(name))
            joints.append(part["then"])
        elif _is_arrow(part["then"]) and joints:
            joints[-1] = part["then"]
    return parts, joints[: len(parts) - 1]


def _arrows(parts: list[str], joints: list[str]) -> list[tuple[str, str]]:
    """Two cells are a cause and an effect. Otherwise arrows may be chained, or listed with commas."""
    if len(parts) == 2 and not _is_arrow(joints[0]):
        return [(parts[0], parts[1])]
    pointed = [False, *map(_is_arrow, joints), False]
    if not all(pointed[n] or pointed[n + 1] for n in range(len(parts))):
        raise UserError("each arrow needs one cause and one effect: write it as “cause -> effect”.")
    return [
        (parts[n + 1], parts[n]) if joint[0] in "<←" else (parts[n], parts[n + 1])
        for n, joint in enumerate(joints)
        if _is_arrow(joint)
    ]


def _is_arrow(text: str) -> bool:
    return re.fullmatch(ARROW, text) is not None


def _quoted(name: str) -> str:
    return '"' + " ".join(name.splitlines()).replace('"', '""') + '"'


def _loosely(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())
