"""The glossary, the method and the references."""

from engine.datasheet.model import Bullets, Facts, Paragraph, Section
from engine.specification import Specification
from engine.study.findings import Findings
from engine.vocabulary import Algorithm

GLOSSARY = {
    "90% range": "The range that holds 9 simulated worlds in 10. The real survey is like one more world.",
    "Cluster": "Respondents sampled together, such as a village. "
    "The intra-cluster correlation, from 0 to 1, says how alike they are.",
    "Learner": "A method that works out the network from data.",
    "Median, IQR": "Half the worlds do better than the median, or typical, "
    "world. The IQR is the width of the middle half.",
    "Network": "A diagram of variables, with an arrow from each direct "
    "cause to its effect: a causal Bayesian network.",
    "Precision, recall": "Precision is the share of claims that are true. "
    "Recall is the share of the truth that is found.",
    "Simulation error": "How much a figure would move if the simulation were run again with another seed.",
    "Skeleton": "The links of a network, without their directions.",
    "V-structure": "Two unlinked causes with arrows into the same effect.",
    "Variable": "One question, or one column of the data.",
    "World": "An invented population whose true network is known. "
    "A trial surveys one world and marks the learners.",
}
EFFECT_TERMS = {
    "Odds ratio": "How many times the odds of an outcome change when one answer is changed. 1 is no effect.",
    "PCOR": "The proportion of correct odds ratios: the share of real effects found, in the right direction.",
}
ORDER_MCMC = "OrderMCMC searches over orderings of the variables for the best score, named in brackets."
LEARNERS: dict[Algorithm, str] = {
    "pc": "PC removes the links that tests of independence do not support.",
    "ges": "GES adds and then removes links while a score of fit improves.",
    "order-bic": ORDER_MCMC,
    "order-qnml": ORDER_MCMC,
}
BUTCHER = (
    "Butcher, Huang, Robinson, Reffin, Sgaier, Charles and Quadrianto (2021). "
    "Causal Datasheet for Datasets: an "
    "evaluation guide for real-world data analysis and data collection design using Bayesian networks. "
    "Frontiers in Artificial Intelligence 4:612551. doi:10.3389/frai.2021.612551."
)
KUMMERFELD = (
    "Kummerfeld and Rix (2019). Simulations evaluating resampling methods for causal discovery: ensemble "
    "performance and calibration. arXiv:1910.02047."
)


def glossary(spec: Specification, more: tuple[tuple[str, str], ...]) -> Section:
    terms = {**dict(more), **GLOSSARY, **({} if spec.worlds.continuous else EFFECT_TERMS)}
    return Section("Glossary", "", "", (Facts(tuple(sorted(terms.items(), key=lambda t: t[0].lower()))),))


def method(findings: Findings) -> Section:
    spec, paragraphs = findings.specification, []
    if spec.kind != "learn":
        paragraphs.append(
            "The method follows Butcher and others (2021). Each trial invents a network, samples respondents "
            "from it, gives their answers to each learner, and marks what is learned against the truth. "
            + _worlds(spec)
        )
    if findings.forecast and findings.forecast.conditioned:
        paragraphs.append(
            "Signals that need no knowledge of the truth, "
            "such as how many links are learned, how strong they "
            "are and how well they survive halving the sample, were measured in the data. "
            + (
                "The worlds were drawn to match them."
                if spec.kind == "plan"
                else "The worlds were drawn to match them, and a regression fitted beforehand, on simulated "
                "worlds alone, corrected each world's figures for the differences that remained."
            )
        )
    paragraphs.append(" ".join(dict.fromkeys(LEARNERS[algorithm] for algorithm in spec.learners)))
    if spec.kind != "learn" and not spec.worlds.continuous:
        paragraphs.append(
            "For effects, links of unknown direction are pointed at "
            "random in a way that fits the data equally "
            "well, and probabilities are fitted by maximum likelihood. An effect is claimed when the 95% "
            "interval of its odds ratio, under intervention, excludes 1."
        )
    return Section("Method", "", "", tuple(Paragraph(text) for text in paragraphs))


def _worlds(spec: Specification) -> str:
    if spec.worlds.continuous:
        strengths = "links from faint to strong" if spec.worlds.kind == "realistic" else "their strong links"
        return f"The worlds are linear and Gaussian, after Kummerfeld and Rix (2019), with {strengths}."
    if spec.worlds.kind == "published":
        return "The worlds are theirs: random structures, with probabilities from a Dirichlet distribution."
    return (
        "Their worlds make nearly every link strong, which promises too much. The realistic worlds used here "
        "have links from faint to certain, unbalanced and ordered answers, "
        "skipped questions, and networks from "
        "sparse to dense."
    )


def references(findings: Findings) -> Section:
    resampled = findings.network is not None or findings.specification.worlds.continuous
    return Section("References", "", "", (Bullets((BUTCHER, KUMMERFELD) if resampled else (BUTCHER,), True),))
