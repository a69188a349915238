import sys
from pathlib import Path

# The build scripts import each other by name, as scripts in one folder do.
PACKAGING = Path(__file__).parents[2] / "packaging"
sys.path += [str(PACKAGING), str(PACKAGING / "frozen")]
