"""Whether a link with confidence c is real c of the time, on networks that the fit never saw.

python -m tests.benchmarks.link_confidence [ALGORITHM [METHOD [RESAMPLES]]]

CAUSAL_DATASHEET_REFERENCE_DATA names a folder with `networks/*.bif`.
"""

import argparse
import os
from pathlib import Path

import numpy as np

from engine.analyses.links.votes import packed
from engine.dataset import Dataset
from engine.simulate.files import read_network
from engine.simulate.sampling import sample
from engine.training.confidence_fit import report
from engine.training.confidence_worlds import resampled


def published(algorithm, method, resamples):
    for path in sorted(Path(os.environ["CAUSAL_DATASHEET_REFERENCE_DATA"], "networks").glob("*.bif")):
        network = read_network(path)
        for rows in (500, 2000):
            # As when read from a file, only the answers that were given are known.
            codes = np.array(
                [np.unique(v, return_inverse=True)[1] for v in sample(network, rows, rows).values]
            )
            kept = np.flatnonzero(codes.any(axis=1))
            dataset = Dataset(codes[kept].astype(np.uint8), codes[kept].max(axis=1) + 1)
            found = resampled(dataset, algorithm, method, resamples, np.random.default_rng(0))
            yield {"truth": packed(network.dag[np.ix_(kept, kept)]), **found}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("algorithm", "ges"), ("method", "bootstrap"), ("resamples", 200)):
        parser.add_argument(name, nargs="?", default=default, type=type(default))
    report(published(**vars(parser.parse_args())))
