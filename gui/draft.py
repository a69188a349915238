"""What the user has entered so far, shared by the wizard's pages."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from engine.graphs.knowledge import Knowledge
from engine.survey.choices import Preparation

if TYPE_CHECKING:
    from engine.survey.reading.files import Survey

Route = Literal["plan", "pilot", "file", "typed", "network"]


@dataclass
class Draft:
    """Each page writes its part when the user goes on, and later pages read it.

    On the "pilot" route the survey only anchors a plan; on the "file" route it is assessed.
    """

    route: Route = "plan"
    file_to_open: Path | None = None  # dropped or named before the page that opens it was shown
    survey: "Survey | None" = None
    suggested_outcome: str | None = None  # for the example survey
    preparation: Preparation | None = None
    columns: dict[str, str] = field(default_factory=dict)  # the analysed columns: label by name
    knowledge: Knowledge = field(default_factory=Knowledge)
    network: Path | None = None
    # From the page that describes a design: `Specification` fields and `Worlds` fields.
    design: dict[str, Any] = field(default_factory=dict)
    worlds: dict[str, Any] = field(default_factory=dict)
