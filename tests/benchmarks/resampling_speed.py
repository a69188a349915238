"""200 resamples of ALARM at 5,000 rows, beside bnlearn: `python -m tests.benchmarks.resampling_speed`.

CAUSAL_DATASHEET_REFERENCE_DATA names a folder with `networks/alarm.bif`. Rscript, with bnlearn, must be
on the path.
"""

import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from engine.simulate.files import read_network
from engine.simulate.sampling import sample
from tests.benchmarks.metered import metered

BNLEARN = """
library(bnlearn)
data <- read.csv(commandArgs(TRUE)[1], colClasses = "factor")
cat(format(packageVersion("bnlearn")), sum(system.time(boot.strength(data, R = 200, algorithm = "hc"))[1:2]))
"""

if __name__ == "__main__":
    alarm = read_network(Path(os.environ["CAUSAL_DATASHEET_REFERENCE_DATA"], "networks/alarm.bif"))
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch, "alarm.csv")
        answers = np.array(list("abcd"))[sample(alarm, 5000, 0).values.T]
        np.savetxt(data, answers, "%s", ",", header=",".join(alarm.names), comments="")
        for number, resamples in enumerate((0, 0, 200)):  # the first run may have to compile
            options = "--as-is", "--algorithm", "ges", "--resamples", resamples, "--workers", 1
            usage = metered("learn", data, *options, "--out", Path(scratch, str(number)))
            if number:
                print(f"The whole command with {resamples} resamples: {usage.cpu_seconds:.1f} s of CPU")
        version, seconds = subprocess.check_output(["Rscript", "-e", BNLEARN, data], text=True).split()
        print(f"bnlearn {version}, boot.strength alone: {float(seconds):.1f} s of CPU")
