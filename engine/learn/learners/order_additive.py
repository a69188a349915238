"""The search over orders, with the degenerate Gaussian score (Andrews, Ramsey and Cooper 2019)."""

from engine.learn.learners.declaration import Cost, Found, Learner, SearchProblem
from engine.support.messages import Message

# On DHS and NHANES, later rounds move a fifth as many of a resample's links as drawing the resample does.
RESAMPLE_ROUNDS = 4
FEW_SWEEPS = 2  # for one search among hundreds. In simulated worlds they make as few mistakes on average


def _search(problem: SearchProblem) -> Found:
    from engine.learn.kernel.scores import additive_score
    from engine.learn.searches.order_mcmc import SearchEffort, order_mcmc

    score = additive_score(problem.canonical, problem.options, problem.bootstrapped)
    effort = SearchEffort(thorough=False, rounds=RESAMPLE_ROUNDS if problem.bootstrapped else None)
    if problem.bootstrapped or problem.simulated:
        effort = effort._replace(sweeps=FEW_SWEEPS)
    return order_mcmc(problem.canonical.terms, score, problem.known, effort)


LEARNER = Learner(
    name="order-additive",
    label=Message("OrderMCMC (additive)"),
    description=Message(
        "The additive score lets causes add up, so that a variable can have many small ones."
    ),
    search=_search,
    cost=Cost(0.016, 0.003, real_rows_factor=1.2, dense=0.05, dense_power=0.7),
    continuous=False,  # the other scores are additive there already
    additive=True,
)
