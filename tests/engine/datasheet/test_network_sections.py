from dataclasses import replace
from datetime import date

import numpy as np
import pypdfium2
import pytest

from engine.analyses.links.findings import Link, Votes
from engine.analyses.links.summary import learned_network
from engine.dataset import Dataset
from engine.datasheet.compose import compose
from engine.datasheet.model import Exhibit, Paragraph, Table
from engine.datasheet.network_section_effects import effects_section
from engine.datasheet.network_section_picture import PART, parts, whole_percents
from engine.datasheet.network_sections import network_headline, network_sections
from engine.datasheet.pdf.document import render_pdf
from engine.study.findings import Findings
from engine.worlds.choice import look_alikes
from tests.engine.analyses.links.running import (
    ROWS,
    chain,
    collider,
    effects_found,
    independent,
    run,
    specification,
    survey,
)
from tests.engine.datasheet.made_up import assess_findings


def findings_of(columns, **settings):
    dataset = columns if isinstance(columns, Dataset) else survey(columns)
    spec = specification(dataset, trials=1, **settings)
    results = run(spec, dataset, look_alikes=look_alikes(spec, {}))
    effects = effects_found(spec, dataset, results)
    return Findings(spec, "1", date(2026, 1, 1), True, 0, None, learned_network(spec, results), effects)


def blocks(section, kind):
    return [block for block in section.blocks if isinstance(block, kind)]


def prose(section):
    return " ".join(paragraph.text for paragraph in blocks(section, Paragraph))


def picture_and_table(section):
    (drawing,), (table,) = blocks(section, Exhibit)[0].charts, blocks(section, Table)

    def touched(point):
        def distance(node):
            return np.max(abs(np.subtract(point, node.centre)) - (node.width / 2, node.height / 2))

        return min(drawing.nodes, key=distance).tip

    drawn = [
        (touched(link.points[0]), bool(link.arrowhead), touched((link.arrowhead or link.points[::-1])[0]))
        for link in drawing.links
        if link.confidence >= drawing.threshold
    ]
    return drawn, table


@pytest.mark.parametrize("names", [("Z", "A", "Y"), ("A", "Z", "Y")])
def test_the_table_and_the_picture_agree_on_a_collider(names):
    columns = collider()
    drawn, table = picture_and_table(
        network_sections(findings_of({name: columns[name] for name in names}))[0]
    )
    assert sorted(drawn) == [("Y", True, "A"), ("Z", True, "A")]
    assert sorted(row[:3] for row in table.rows) == [("Y", "A → B", "A"), ("Z", "A → B", "A")]
    for row in table.rows:
        assert sum(map(int, row[4:])) == 100
        assert int(row[4]) > 70


def test_a_chain_is_reported_as_direction_cannot_be_told():
    links, effects = network_sections(findings_of(chain(), outcome="C"))
    drawn, table = picture_and_table(links)
    assert "direction cannot be told" in links.answer
    assert [arrow for _, arrow, _ in drawn] == [False, False]
    assert [row[1] for row in table.rows] == ["cannot be told"] * 2
    assert "cannot be told" in effects.answer
    assert "no hidden causes" in prose(effects)


def test_independent_columns_give_a_full_datasheet_that_says_no_links_were_found():
    found = findings_of(independent(), kind="assess", outcome="A", resamples=10)
    sheet = compose(replace(assess_findings(), network=found.network, effects=found.effects))
    pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(render_pdf(sheet))]
    assert "No links were found" in pages[0]
    assert "No variable was found" in "".join(pages)
    assert [section.title for section in network_sections(found)] == [
        "The Learned Network",
        "Effects on the Outcome",
        "What the Votes Mean",
    ]


def test_a_clear_effect_is_named():
    effects = network_sections(findings_of(collider(), outcome="A", resamples=100, algorithm="pc"))[1]
    assert effects.answer.startswith("The data point most clearly to")
    assert {row[0] for row in blocks(effects, Table)[0].rows} == {"Z", "Y"}


def test_a_poor_forecast_casts_doubt_only_on_effects_that_are_claimed():
    found = findings_of(collider(), outcome="A", resamples=100, algorithm="pc")
    assert (
        "many such effects were wrong" in effects_section(found.network, found.effects, unsound=True).answer
    )
    vague = replace(found.effects, effects=tuple(replace(e, low=0.5) for e in found.effects.effects))
    answer = effects_section(found.network, vague, unsound=True).answer
    assert answer.startswith("No effect is clear") and "such effects" not in answer


def test_what_is_left_out_comes_with_its_reason():
    untested = findings_of(collider(), outcome="A", resamples=0)
    assert "not tested by resampling" in network_headline(untested)
    assert "without resamples" in network_sections(untested)[1].answer
    numbers = Dataset(np.array(list(collider().values()), float), np.zeros(3, int), ("Z", "A", "Y"))
    assert "only for categories" in network_sections(findings_of(numbers, outcome="A"))[1].answer
    few = findings_of(survey(collider(), np.arange(ROWS) % 4))
    assert "4 clusters, and 10 are needed" in prose(network_sections(few)[0])


def test_a_large_network_is_drawn_in_parts_that_cover_every_link():
    links = tuple(Link(v // 3, v, True, None, None, True) for v in range(1, 120))
    network = replace(findings_of(chain(), resamples=0).network, links=links, outcome=100)
    pictures = parts(network)
    assert 100 in pictures[0]
    assert max(map(len, pictures)) <= PART
    assert all(any(link.source in part and link.target in part for part in pictures) for link in links)


def test_rounded_votes_add_up():
    assert whole_percents(Votes(0.335, 0.335, 0.325, 0.005)) == [34, 34, 32, 0]
