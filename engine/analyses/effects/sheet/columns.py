"""What each column of the table of effects means."""

from engine.analyses.meanings import HIGH, LOW
from engine.support.messages import Message

MEANINGS = {
    "variable": Message("The column whose answers are compared."),
    "effects.answer": Message("The answer that is compared with the reference."),
    "reference": Message("The answer that the others are compared with."),
    "outcome": Message("The column whose causes are sought."),
    "outcome_answer": Message("Its answer of interest. Blank for an average."),
    "outcome_reference": Message("Its other answers."),
    "odds_ratio": Message("The odds with the answer over the odds with the reference."),
    "effects.low": LOW,
    "effects.high": HIGH,
    "cause_share": Message("The share of learned networks in which a path may lead from it to the outcome."),
    "direction_known": Message("Whether it is known to come before the outcome."),
    "effects.group": Message("The group that the row is about. Blank for everyone."),
    "difference": Message("As a share (0.05 is 5 points), or in the outcome's own units."),
    "difference_low": LOW,
    "difference_high": HIGH,
    "finding": Message("What the comparison shows, in one word."),
    "headline": Message("Whether it is clear, allowing for the number of comparisons."),
    "unadjusted": Message("The plain difference, with nothing held fixed."),
    "effects.respondents": Message("How many gave the answer, without weights. Blank if withheld."),
    "cases": Message("How many of them have the outcome. Blank if withheld."),
    "level": Message("Their weighted share or average, with nothing held fixed."),
    **dict.fromkeys(
        ("reference_respondents", "reference_cases", "reference_level", "reference_lost"),
        Message("The same figure, for those who gave the reference answer."),
    ),
    "adjusted_for": Message("What was always held fixed."),
    "adjusted_either_way": Message("What was held fixed in some of the possible time orders."),
    "on_the_way": Message("What was left free, for carrying the effect."),
    "not_held": Message("What came earlier and could not be held fixed."),
    "e_value": Message("How strong a hidden cause would have to be to explain the effect away."),
    "e_value_of_range": Message("How strong it would have to be to bring the range to no effect."),
    "if_all_gave_answer": Message("How far the outcome would move if everyone gave the answer."),
    "if_all_gave_reference": Message("How far it would move if everyone gave the reference answer."),
    "risk_ratio": Message("The share with the answer over the share with the reference."),
    "risk_ratio_low": LOW,
    "risk_ratio_high": HIGH,
    "grouping": Message("The column whose groups the range counts, in place of people."),
    "groups": Message("How many such groups there are."),
    "lost": Message("The share with the answer whose outcome is missing, where that is uneven."),
    "estimand": Message(
        "What is estimated: an adjusted effect, an offer's, a change's or that of taking part."
    ),
    "varies_by": Message("The variable by which the effect clearly differs."),
}
