from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import fairlib as fl
from tools.notebooks import BOOK, read


@pytest.fixture
def run_cells():
    """Run the code cells of a chapter that hold the given phrases, and return their variables.

    Keywords stand in for the variables that earlier cells would have defined.
    """

    def run(chapter, *phrases, **given):
        cells = read(BOOK / f"{chapter}.ipynb").cells
        code = [cell.source for cell in cells if cell.cell_type == "code"]
        variables = {"fl": fl, "np": np, "pd": pd, **given}
        for phrase in phrases:
            found = [source for source in code if phrase in source]
            assert len(found) == 1, f"{len(found)} code cells of {chapter} hold {phrase!r}"
            exec(found[0], variables)
        return SimpleNamespace(**variables)

    return run
