"""Polars and Arrow, which fairlib reads without depending on either."""

import polars as pl
import pyarrow as pa
import pytest

import fairlib as fl

TABLE = {"y": [1, 0, 1, 0], "d": [True, True, True, False], "g": list("aabb"), "h": list("xyxx")}
COLUMNS = [pl.Series, pa.array, lambda x: pa.chunked_array([x]), lambda x: list(pa.array(x))]


@pytest.mark.parametrize("held", COLUMNS)
def test_columns(held):
    y, d, g = (held(TABLE[name]) for name in "ydg")
    assert fl.audit(y, d, groups=g) == fl.audit(TABLE["y"], TABLE["d"], groups=TABLE["g"])


@pytest.mark.parametrize("held", COLUMNS)
@pytest.mark.parametrize("values", [list("aab"), [1, 1, 2], [True, True, False]])
def test_a_null_is_missing(held, values):
    with pytest.raises(ValueError, match="missing in 1 of 4"):
        fl.audit(TABLE["y"], TABLE["d"], groups=held([*values, None]))


@pytest.mark.parametrize("make", [pl.DataFrame, pa.table])
def test_tables(make):
    table = make(TABLE)
    audit = fl.audit(table["y"], table["d"], groups=table.select(["g", "h"]))
    assert (list(audit), audit.groups.names) == ([("a", "x"), ("a", "y"), ("b", "x")], ["g", "h"])
