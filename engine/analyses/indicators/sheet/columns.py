"""What each column of the table of indicators means."""

from engine.analyses.meanings import HIGH, LOW
from engine.support.messages import Message

MEANINGS = {
    "indicator": Message("The column that is described."),
    "answer": Message("The answer whose share is given. Blank for an average."),
    "by": Message("The column that makes the groups. Blank for everyone."),
    "group": Message("The group that the row is about. Blank for everyone."),
    "estimate": Message("The weighted share (0.05 is 5%) or average. If it is blank, the mark says why."),
    "standard_error": Message("Its standard error, allowing for the weights, strata and clusters."),
    "low": LOW,
    "high": HIGH,
    "respondents": Message("How many in the group answered, without weights. Blank if withheld."),
    "design_effect": Message("How many times the weights, strata and clusters multiply the variance."),
    "mark": Message(
        "few: 25 to 49 respondents. too-few: under 25. nobody: none. withheld or rounded: to protect a count "
        "of 1 to 4. one-cluster: no range is possible."
    ),
    "p_value": Message("The test of whether the groups differ, over all the answers."),
    "p_under": Message("A limit on that p-value, where the exact one could give a withheld count away."),
    "weight": Message("The column of weights that was used."),
    "round": Message("The round that the row is about. Blank for all rounds together."),
    "change": Message("The change since the first round."),
    "change_low": LOW,
    "change_high": HIGH,
}
