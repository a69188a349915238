"""Errors and CPU time of our learners beside pyAgrum's, bnlearn's and pgmpy's, each on one thread.

`python -m tests.benchmarks.peers FOLDER` samples 5,000 rows from each BIF network in the folder. Peers
that are not installed are skipped. pgmpy takes minutes on a large network, so it runs only with `--pgmpy`.
"""

import argparse
import importlib.util
import os
import shutil
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from engine.evaluate.structure import recovery
from engine.graphs.cpdag import cpdag_of
from engine.learn.kernel.entropy import Entropies
from engine.learn.learners import LEARNERS
from engine.learn.learning import learn
from engine.simulate.files import read_network
from engine.simulate.sampling import sample

ROWS = 5000
BNLEARN = {
    "hill climbing": "cpdag(hc(data))",
    "tabu, qNML": "cpdag(tabu(data, score = 'qnml'))",
    "stable PC": "pc.stable(data, alpha = 0.01)",
}
R_SCRIPT = """
suppressMessages(library(bnlearn))
data <- read.csv(commandArgs(TRUE)[1], colClasses = "factor")
cat(sum(system.time(found <- suppressWarnings({call}))[1:2]), t(arcs(found)))
"""


def timed(search):
    start = time.process_time()
    return search(), time.process_time() - start


def pyagrum_arrows(method, table):
    import pyagrum

    pyagrum.setNumberOfThreads(1)
    learner = pyagrum.BNLearner(table)
    learner.setNumberOfThreads(1)
    if method == "MIIC":
        learner.useMIIC()
        learner.useNMLCorrection()
        found, seconds = timed(learner.learnPDAG)
        arrows = [*found.arcs(), *found.edges(), *(edge[::-1] for edge in found.edges())]
    else:
        learner.useGreedyHillClimbing()
        learner.useScoreBIC()
        found, seconds = timed(learner.learnDAG)
        arrows = found.arcs()
    return [(learner.nameFromId(a), learner.nameFromId(b)) for a, b in arrows], seconds


def bnlearn_arrows(method, table):
    with tempfile.TemporaryDirectory() as scratch:
        table.to_csv(data := Path(scratch, "data.csv"), index=False)
        command = ["Rscript", "-e", R_SCRIPT.format(call=BNLEARN[method]), data]
        seconds, *names = subprocess.check_output(command, text=True).split()
    return list(zip(names[::2], names[1::2], strict=True)), float(seconds)


def pgmpy_arrows(method, table):
    from pgmpy.causal_discovery import GES, PC, HillClimbSearch

    search = {
        "hill climbing": HillClimbSearch("bic-d", return_type="dag", show_progress=False),
        "GES": GES("bic-d"),
        "stable PC": PC("stable", "g_sq", n_jobs=1, show_progress=False),
    }[method]
    _, seconds = timed(lambda: search.fit(table))
    return list(search.causal_graph_.edges()), seconds


def installed_peers(with_pgmpy):
    peers = {}
    if importlib.util.find_spec("pyagrum"):
        peers |= {f"pyAgrum {m}": partial(pyagrum_arrows, m) for m in ("hill climbing", "MIIC")}
    check = ["Rscript", "-e", "library(bnlearn)"]
    if shutil.which("Rscript") and subprocess.run(check, capture_output=True).returncode == 0:
        peers |= {f"bnlearn {m}": partial(bnlearn_arrows, m) for m in BNLEARN}
    if with_pgmpy:
        peers |= {f"pgmpy {m}": partial(pgmpy_arrows, m) for m in ("hill climbing", "GES", "stable PC")}
    return peers


def compare(path, peers, seed):
    """Yield each learner's name, SHD and CPU seconds on one sample of the network."""
    network = read_network(path)
    order = np.random.default_rng(seed).permutation(len(network.dag))
    dataset, truth = sample(network, ROWS, seed).take_variables(order), network.dag[np.ix_(order, order)]
    for algorithm, learner in LEARNERS.items():
        name = str(learner.label)
        learned = learn(Entropies(dataset), algorithm)
        yield name, recovery(truth, learned.graph)["shd"], learned.seconds
    columns = {f"v{v}": codes for v, codes in enumerate(dataset.values) if np.ptp(codes)}
    table = "level" + pd.DataFrame(columns).astype(str)
    for name, search in peers.items():
        arrows, seconds = search(table)
        graph = np.zeros_like(truth)
        for a, b in arrows:
            graph[int(a[1:]), int(b[1:])] = True
        graph = cpdag_of(graph) if "hill climbing" in name and "bnlearn" not in name else graph
        yield name, recovery(truth, graph)["shd"], seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", help="names of the networks to use")
    parser.add_argument("--pgmpy", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    os.environ["OMP_NUM_THREADS"] = "1"
    peers = installed_peers(options.pgmpy)
    paths = [p for p in sorted(options.folder.glob("*.bif")) if not options.only or p.stem in options.only]
    rows = [(path.stem, *result) for path in paths for result in compare(path, peers, options.seed)]
    results = pd.DataFrame(rows, columns=["network", "learner", "SHD", "CPU ms"])
    results["CPU ms"] *= 1000
    print(results.pivot(index="network", columns="learner").round(1).T.to_string())
    print(results.groupby("learner", sort=False)[["SHD", "CPU ms"]].mean().round(1).to_string())


if __name__ == "__main__":
    main()
