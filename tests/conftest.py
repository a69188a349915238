import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("quick", max_examples=30, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def reference_data():
    """The optional folder of outside data, with `networks/`, `oracle/`, `papers/` and `surveys/`."""
    folder = os.environ.get("CAUSAL_DATASHEET_REFERENCE_DATA")
    if not folder:
        pytest.skip("CAUSAL_DATASHEET_REFERENCE_DATA is not set")
    return Path(folder)
