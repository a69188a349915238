import numpy as np
import pytest

from engine.errors import UserError
from engine.simulate.files import read_network

BIF = """network variable_costs {
  property author = "a variable; person";
}
variable defaulted { // a comment
  type discrete [ 2 ] { <5, >=5 };
  property position = (1, 2);
}
variable "Área (km)" { type discrete[3] { "very low", "1,5", 2 }; }
variable vegetable1 {
  type discrete [ 2 ] { no, yes };
} /* probability ( x ) { table 1; } */
probability ( defaulted ) { table 0.3, 0.7; }
probability ( "Área (km)" ) { table 0.33, 0.33, 0.33; }
probability ( vegetable1 | "Área (km)",
    defaulted ) {
  ("very low", <5) 0.1, 0.9; ("1,5", <5) 0.3, 0.7; (2, <5) 0.5, 0.5;
  ("very low", >=5) 0.2, 0.8; ("1,5", >=5) 4e-1, 0.6; (2, >=5) 0.6, 0.4;
}"""

NET = """net { node_size = (80 40); }
node defaulted { label = "the node data = 5%"; states = ("<5" ">=5"); HR_State_0 = ""; }
discrete node area
{
    states = ("very low" "1,5" "2");
}
node vegetable1 { states=("no" "yes"); }
potential (defaulted) { data = (0.3 0.7); }
potential (area |) { data = (0.33 0.33 0.33); }
potential (vegetable1 | area defaulted)
{
    data = (((0.1 0.9) % area=very low  defaulted=<5
             (0.2 0.8)) % area=very low  defaulted=>=5
            ((0.3 0.7) (0.4 0.6)) ((0.5 0.5) (0.6 0.4)));
}"""

XMLBIF = """<?xml version="1.0"?>
<BIF VERSION="0.3"><NETWORK><NAME>costs</NAME>
<VARIABLE><NAME>defaulted</NAME><OUTCOME>&lt;5</OUTCOME><OUTCOME>&gt;=5</OUTCOME></VARIABLE>
<VARIABLE><NAME>area</NAME><OUTCOME> very low </OUTCOME><OUTCOME>1,5</OUTCOME><OUTCOME>2</OUTCOME></VARIABLE>
<VARIABLE><NAME>vegetable1</NAME><OUTCOME>no</OUTCOME><OUTCOME>yes</OUTCOME></VARIABLE>
<DEFINITION><FOR>defaulted</FOR><TABLE>0.3 0.7</TABLE></DEFINITION>
<DEFINITION><FOR>area</FOR><TABLE>0.33 0.33 0.33</TABLE></DEFINITION>
<DEFINITION><FOR>vegetable1</FOR><GIVEN>area</GIVEN><GIVEN>defaulted</GIVEN>
<TABLE>0.1 0.9 0.2 0.8 0.3 0.7 0.4 0.6 0.5 0.5 0.6 0.4</TABLE></DEFINITION>
</NETWORK></BIF>"""


def read(folder, name, text, encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return read_network(folder / name)


@pytest.mark.parametrize(
    ("name", "text", "encoding", "second"),
    [
        ("a.bif", BIF, "utf-8", "Área (km)"),
        ("a.BIF", BIF.replace("\n", " \r\n"), "utf-16", "Área (km)"),
        ("a.net", NET, "utf-8-sig", "area"),
        ("a.xml", XMLBIF, "utf-8", "area"),
    ],
    ids=["bif", "bif from Windows", "net", "xmlbif"],
)
def test_each_format_gives_the_same_network(tmp_path, name, text, encoding, second):
    network = read(tmp_path, name, text, encoding)
    assert network.names == ("defaulted", second, "vegetable1")
    assert network.answers == (("<5", ">=5"), ("very low", "1,5", "2"), ("no", "yes"))
    assert network.parents == ((), (), (1, 0))
    assert network.full_table(1) == pytest.approx(np.full((1, 3), 1 / 3))
    assert network.full_table(2)[:, 0] == pytest.approx([0.1, 0.2, 0.3, 0.4, 0.5, 0.6])


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", BIF, "not a network file"),
        ("a.bif", "", "cannot be read as BIF"),
        ("a.xml", XMLBIF[:200], "cannot be read as XMLBIF"),
        ("a.net", "a,b\n1,2\n", "declares 0"),
        ("a.net", NET.replace("discrete node", "continuous node"), "continuous, decision or utility"),
        ("a.net", NET.replace("(0.3 0.7);", "(0.3 0.6);"), "defaulted that is missing, negative or does not"),
        ("a.net", NET.replace("(0.3 0.7);", "(-0.3 1.3);"), "defaulted that is missing, negative"),
        ("a.net", NET.replace('"yes"', '"no"'), "same answer or parent of vegetable1"),
        ("a.net", NET.replace("potential (defaulted) { data = (0.3 0.7); }", ""), "no probabilities for def"),
        ("a.xml", XMLBIF.replace("<GIVEN>area", "<GIVEN>size"), "undeclared parent size"),
        ("a.xml", XMLBIF.replace("<GIVEN>area</GIVEN>", ""), "12 probabilities for vegetable1 where 4"),
        (
            "a.net",
            NET.replace("(defaulted) { data = (0.3 0.7)", "(defaulted | vegetable1) { data = (0 1 1 0)"),
            "loop of arrows among defaulted, vegetable1",
        ),
    ],
    ids=lambda value: value[:12],
)
def test_a_faulty_file_gets_its_cause(tmp_path, name, text, cause):
    with pytest.raises(UserError, match=cause):
        read(tmp_path, name, text)


def test_a_missing_file_gets_its_cause(tmp_path):
    with pytest.raises(UserError, match="cannot be opened"):
        read_network(tmp_path / "gone.bif")


def test_alarm(reference_data):
    network = read_network(reference_data / "networks" / "alarm.bif")
    assert (network.variables, network.dag.sum()) == (37, 46)
    assert sum(table.rows[:, 1:].size for table in network.tables) == 509
