"""What each column of the table of questions means."""

from engine.analyses.meanings import HIGH, LOW
from engine.support.messages import Message

_FINDING = Message("What could be said of the effect then.")
MEANINGS = {
    "first": Message("One of two variables whose order in time is unknown."),
    "second": Message("The other of the two."),
    "moves_effect": Message("Whether their order may move the effect of the first."),
    "links": Message("How many links their order would give a direction."),
    "answer": Message("The answer that is compared with the reference."),
    "reference": Message("The answer that the others are compared with."),
    "if_before": Message("The effect if the first came before the second."),
    "if_before_low": LOW,
    "if_before_high": HIGH,
    "if_before_finding": _FINDING,
    "if_after": Message("The effect if the first came after the second."),
    "if_after_low": LOW,
    "if_after_high": HIGH,
    "if_after_finding": _FINDING,
}
