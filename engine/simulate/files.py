"""Read a known network from a BIF, XMLBIF or Hugin NET file."""

import math
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine import limits
from engine.dataset import Array
from engine.errors import UserError
from engine.graphs.dag import ancestors
from engine.simulate.network import Network

FORMATS = {".bif": "BIF", ".xmlbif": "XMLBIF", ".xml": "XMLBIF", ".net": "NET"}
MAX_BYTES = 10_000_000
ROUNDING = 0.021  # how far a row may be from adding up to 1; two decimals are common

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)
_BIF_WORDS = r'(?P<comment>//[^\n]*|/\*.*?\*/)|"(?P<quoted>[^"]*)"|(?:(?!//|/\*)[^\s{}()\[\],;|"])+'
_BIF_KEYWORDS = {"variable", "probability", "type", "discrete", "table", "default", "property"}
_NET_WORDS = r'(?P<comment>(?:%|//)[^\n]*)|"(?P<quoted>(?:\\.|[^"\\])*)"|[^\s{}(),;|"=%]+'
_NET_KEYWORDS = {"node", "potential", "states", "data", "continuous", "decision", "utility"}


class Declared(NamedTuple):
    """What a file says, unchecked. Each table has shape (levels, configurations)."""

    names: list[str]
    answers: dict[str, list[str]]
    parents: dict[str, list[str]]
    tables: dict[str, Array]


def read_network(path: Path | str) -> Network:
    """The network, with its variables in the file's order. A faulty file raises `UserError`."""
    path = Path(path)
    kind = FORMATS.get(path.suffix.lower())
    if kind is None:
        raise UserError(f"{path.name} is not a network file: choose a .bif, .xmlbif, .xml or .net file.")
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UserError(
                f"{path.name} is over the limit of {MAX_BYTES // 10**6} MB: choose a smaller network."
            )
        content = path.read_bytes()
    except OSError as error:
        raise UserError(f"{path.name} cannot be opened ({error.strerror}): check where it is.") from error
    try:
        declared = {"BIF": _read_bif, "XMLBIF": _read_xmlbif, "NET": _read_net}[kind](content)
    except (ValueError, LookupError, AttributeError, TypeError, SyntaxError, MemoryError) as error:
        raise UserError(
            f"{path.name} cannot be read as {kind}: check that every table is complete and names only "
            "declared variables and answers, or export the network again."
        ) from error
    if fault := _fault_in_names(declared) or _fault_in_tables(declared):
        raise UserError(f"{path.name} {fault}: correct the file or choose another.")
    network = Network.from_tables(
        [[declared.names.index(parent) for parent in declared.parents[name]] for name in declared.names],
        [(declared.tables[name] / declared.tables[name].sum(axis=0)).T for name in declared.names],
        tuple(declared.names),
        tuple(tuple(declared.answers[name]) for name in declared.names),
    )
    if looped := np.flatnonzero(ancestors(network.dag).diagonal()).tolist():
        names = ", ".join(network.names[variable] for variable in looped)
        raise UserError(f"{path.name} has a loop of arrows among {names}: remove one of them.")
    return network


def _masked(content: bytes, words: str, keywords: set[str]) -> tuple[str, list[str]]:
    """The text on one line, with no comments and each name replaced by `w<its place in the list>`.

    pgmpy searches the raw text for keywords and splits names at spaces, so it would misread a variable
    called "defaulted" or the answer "very low".
    """
    from charset_normalizer import from_bytes

    places: dict[str, int] = {}

    def mask(match: re.Match[str]) -> str:
        word = match[0] if match["quoted"] is None else match["quoted"]
        if match["comment"]:
            return " "
        if match[0] in keywords or _NUMBER.fullmatch(word):
            return f" {word} "
        return f" w{places.setdefault(word, len(places))} "

    text = "\n".join(str(from_bytes(content).best()).splitlines())
    return " ".join(re.sub(words, mask, text, flags=re.DOTALL).split()), list(places)


def _renamed(declared: Declared, words: list[str] | None = None) -> Declared:
    """With masked words put back, and no space around a name."""

    def name(text: str) -> str:
        return (re.sub(r"w(\d+)", lambda match: words[int(match[1])], text) if words else text).strip()

    return Declared(
        list(map(name, declared.names)),
        {name(key): list(map(name, own)) for key, own in declared.answers.items()},
        {name(key): list(map(name, own)) for key, own in declared.parents.items()},
        {name(key): table for key, table in declared.tables.items()},
    )


def _read_bif(content: bytes) -> Declared:
    from pgmpy.readwrite import BIFReader

    text, words = _masked(content, _BIF_WORDS, _BIF_KEYWORDS)
    text = re.sub(r"(?<=[{;]) ?property [^;]*;", "", text)
    reader = BIFReader(string=re.sub(r"\}(?! ?;)", "}\n", text))  # pgmpy ends a block at "}\n"
    found = reader.variable_names, reader.variable_states, reader.variable_parents, reader.variable_cpds
    return _renamed(Declared(*found), words)


def _read_net(content: bytes) -> Declared:
    from pgmpy.readwrite import NETReader

    class Reader(NETReader):
        def get_states(self) -> dict[str, list[str]]:
            """In one pass: pgmpy's own reads the whole file again for each variable."""
            states = [
                own.replace(",", " ").split() for own in re.findall(r"states = ?\((.*?)\)", self.network)
            ]
            return dict(zip(self.variable_names, states, strict=True))

    text, words = _masked(content, _NET_WORDS, _NET_KEYWORDS)
    if re.search(r"continuous node|(decision|utility) w\d+ \{", text):
        raise UserError(
            "The network has continuous, decision or utility nodes: use one with categories only."
        )
    reader = Reader(string=text)
    found = reader.variable_names, reader.variable_states, reader.variable_parents, reader.variable_cpds
    return _renamed(Declared(*found), words)


def _read_xmlbif(content: bytes) -> Declared:
    from io import BytesIO

    from pgmpy.readwrite import XMLBIFReader

    reader = XMLBIFReader(BytesIO(content))
    return _renamed(
        Declared(reader.variables, reader.variable_states, reader.variable_parents, reader.variable_CPD)
    )


def _fault_in_names(declared: Declared) -> str | None:
    names = declared.names
    if not 2 <= len(names) <= limits.MAX_VARIABLES:
        return f"needs from 2 to {limits.MAX_VARIABLES} variables but declares {len(names)}"
    for name in names:
        answers, parents = declared.answers[name], declared.parents.get(name, [])
        if names.count(name) > 1:
            return f"declares {name} twice"
        if not 1 <= len(answers) <= limits.MAX_LEVELS:
            return f"gives {name} {len(answers)} answers, outside the limit of 1 to {limits.MAX_LEVELS}"
        if len(set(answers)) < len(answers) or len(set(parents)) < len(parents):
            return f"lists the same answer or parent of {name} twice"
        if unknown := [parent for parent in parents if parent not in names]:
            return f"gives {name} the undeclared parent {unknown[0]}"
    return None


def _fault_in_tables(declared: Declared) -> str | None:
    for name in declared.names:
        if name not in declared.tables:
            return f"has no probabilities for {name}"
        table = declared.tables[name]
        needed = math.prod(len(declared.answers[each]) for each in (*declared.parents[name], name))
        if table.size != needed:
            return f"has {table.size:,} probabilities for {name} where {needed:,} are needed"
        if not ((table >= 0).all() and (abs(table.sum(axis=0) - 1) <= ROUNDING).all()):
            return f"has a row of probabilities for {name} that is missing, negative or does not add up to 1"
    return None
