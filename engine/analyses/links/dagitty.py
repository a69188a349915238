"""The network as it is drawn, in the text that dagitty.net and R's dagitty package read."""

from collections.abc import Collection

from engine.analyses.links.bif import variable_words
from engine.analyses.links.findings import LearnedNetwork


def dagitty_text(network: LearnedNetwork, exposures: Collection[str]) -> str:
    """Variables have the BIF file's names. With a link of unknown direction, the graph is a "pdag"."""
    ids = [f'"{word}"' for word in variable_words(network.names)]
    lines = ["dag {" if all(link.directed for link in network.likely_links) else "pdag {"]
    for variable, name in enumerate(network.names):
        role = " [outcome]" if variable == network.outcome else " [exposure]" if name in exposures else ""
        lines.append(ids[variable] + role)
    for link in network.likely_links:
        lines.append(f"{ids[link.source]} {'->' if link.directed else '--'} {ids[link.target]}")
    return "\n".join([*lines, "}", ""])
