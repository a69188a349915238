"""The options that say how a file is read and prepared, and the preparation that they give."""

import argparse
from typing import TYPE_CHECKING

from engine.cli.values import Options, count, given, positive
from engine.dataset import Dataset
from engine.specification import Specification
from engine.survey.choices import Preparation, ReadOptions

if TYPE_CHECKING:
    from engine.survey.table import Survey


NEED_A_FILE = (
    *ReadOptions.model_fields,
    "outcome",
    "columns",
    "max_columns",
    "cluster_column",
    "as_is",
    "show_answers",
    "knowledge",
)


def add_preparing(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("reading and preparing the file").add_argument
    add("--outcome", metavar="COLUMN", help="the column whose causes matter")
    add("--columns", nargs="+", action="extend", metavar="COLUMN", help="use only these")
    add("--max-columns", type=positive, metavar="N", help="how many to choose from a wide file")
    add("--cluster-column", metavar="COLUMN", help="the village or other sampling unit; '' for none")
    add(
        "--as-is",
        action="store_true",
        help="every varying column as categories, with nothing merged or dropped",
    )
    add("--continuous", action="store_true", help="treat the variables as numbers, without binning")
    add(
        "--show-answers",
        nargs="+",
        action="extend",
        metavar="COLUMN",
        help="show wording that was withheld as possibly personal",
    )
    add("--sheet", metavar="NAME")
    add("--header-row", type=count, metavar="N", help="the row of column names, from 1; 0 if there is none")
    add("--encoding", metavar="NAME", help="such as cp1256, where the text is neither Unicode nor Western")
    add("--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark, where 1,234 could be either")


def study_of_file(options: Options, settings: Options) -> tuple[Specification, Dataset]:
    """`settings` are the fields of the specification that do not depend on the file."""
    from engine.study import intake

    survey, preparation = prepared(options)
    if "knowledge" in options:
        from engine.graphs.knowledge_file import read_knowledge

        labels = {choice.name: survey.named[choice.name].title for choice in preparation.used}
        settings["knowledge"] = read_knowledge(
            options["knowledge"], list(labels), labels, survey.options.encoding
        )
    return intake.specify(options["command"], survey, preparation, **settings)


def prepared(options: Options) -> tuple["Survey", Preparation]:
    from engine.survey.preparing.editing import approved
    from engine.survey.preparing.proposals import find_column, propose, with_cluster
    from engine.survey.reading.files import read_survey

    survey = read_survey(options["file"], ReadOptions.checked(**given(options, ReadOptions.model_fields)))
    choices = given(options, ("outcome", "as_is", "continuous", "columns"))
    preparation = propose(survey, most=options.get("max_columns"), **choices)
    if "cluster_column" in options:
        wanted = options["cluster_column"]
        preparation = with_cluster(
            preparation, find_column(survey, wanted, "cluster").name if wanted else None
        )
    shown = [find_column(survey, name, "show_answers").name for name in options.get("show_answers", ())]
    return survey, preparation.with_choices(approved(preparation.choice(name)) for name in shown)
