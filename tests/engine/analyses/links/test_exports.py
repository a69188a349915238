import csv
import io
import json
import re
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.analyses.links.analysis import LINKS
from engine.analyses.links.bif import answer_words, variable_words
from engine.analyses.links.exports import files
from tests.engine.analyses.links.running import ROWS, chain, collider, learned

NAMES = ["age <b>5 & over", "vegetable1", "=1+1", "Âge", "âge", "उम्र", "table", 'a "b"\n// {c}\x07']
ANSWERS = [("<5", ">=5"), ("Yes", "yes"), ("-1", "1"), ("a, b", "a b"), ("", "?"), ("हाँ", "है")]
ANSWERS += [("default", "defaulted"), ("1.5", "15 (kg);")]


@pytest.fixture(scope="module")
def network():
    codes = [*collider().values(), *chain().values(), np.arange(ROWS) % 2, np.arange(ROWS) // 2 % 2]
    columns = {name: np.array(own)[code] for name, own, code in zip(NAMES, ANSWERS, codes, strict=True)}
    return learned(columns, outcome="vegetable1")


def table(network, name):
    return list(csv.DictReader(io.StringIO(files(network)[name].decode("utf-8-sig"))))


def test_pgmpy_loads_the_bif_with_the_same_tables(network):
    from pgmpy.readwrite import BIFReader

    reader = BIFReader(string=files(network)["network.bif"].decode())
    model, words = reader.get_model(), reader.variable_names
    assert model.check_model()
    assert len(model.nodes) == len(NAMES)
    assert reader.variable_states[words[0]] == ["lt_5", "ge_5"]
    for word, parents, rows in zip(words, network.tables.parents, network.tables.tables, strict=True):
        cpd = model.get_cpds(word)
        assert cpd.variables[1:] == [words[parent] for parent in parents]
        assert len(set(cpd.state_names[word])) == 2
        assert pytest.approx(rows) == cpd.get_values().T


def test_networkx_loads_the_graphml_with_names_and_answers_as_they_were(network):
    graph = nx.read_graphml(io.BytesIO(files(network)["network.graphml"]))
    assert list(graph)[:-1] == NAMES[:-1]
    assert json.loads(graph.nodes[NAMES[0]]["answers"]) == ["<5", ">=5"]
    assert {(a, b): kind for a, b, kind in graph.edges(data="kind")} == {
        (NAMES[0], NAMES[1]): "directed",
        (NAMES[2], NAMES[1]): "directed",
        **{(NAMES[a], NAMES[b]): "undirected" for a, b in [(3, 4), (4, 3), (4, 5), (5, 4)]},
    }
    assert graph.edges[NAMES[0], NAMES[1]]["confidence"] > 0.9


def test_links_csv_has_each_pair_once_and_no_formula(network):
    rows = table(network, "links.csv")
    assert len(rows) == len({frozenset((row["from"], row["to"])) for row in rows}) == 28
    for row in rows:
        shares = [float(row[vote]) for vote in ("forward", "backward", "undirected", "absent")]
        assert sum(shares) == pytest.approx(1)
        assert min(shares) >= 0
    assert {row["from"] for row in rows if row["shown_as"] == "directed"} == {NAMES[0], "'=1+1"}


def test_the_other_tables(network):
    assert set(files(network)) == set(LINKS.file_names)
    for name in ("graph.csv", "ensemble.csv"):
        assert [row["kind"] for row in table(network, name)] == ["directed"] * 2 + ["undirected"] * 2


def test_pyagrum_loads_the_bif_whatever_the_names(network, tmp_path):
    import pyagrum

    numbered = replace(network, names=("101", "१२", *network.names[2:]))
    (tmp_path / "network.bif").write_bytes(files(numbered)["network.bif"])
    model = pyagrum.loadBN(str(tmp_path / "network.bif"))
    assert model.size() == len(NAMES) and {"_101", "_12", "Age", "age_2", "umr"} <= model.names()


def test_a_network_too_large_to_tabulate_says_why_it_has_no_bif(network):
    assert not LINKS.left_out(network)
    assert "too many causes" in str(LINKS.left_out(replace(network, tables=None))["network.bif"])
    assert not LINKS.left_out(replace(network, tables=None, answers=()))


@given(st.lists(st.text('aA_2 <=-.,;(){}|/"éß१उ中½', max_size=4), max_size=12))
def test_words_are_plain_and_distinct(texts):
    for words in (answer_words(texts), variable_words(texts)):
        assert len({word.casefold() for word in words}) == len(texts)
        assert all(re.fullmatch(r"[\w.]+", word, re.ASCII) for word in words)
    assert not any(word[0].isdigit() for word in variable_words(texts))
