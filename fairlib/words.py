"""Tables for a reader who does not code."""

import pandas as pd

from fairlib.confusion import CELLS, RATES

CRITERION_NAMES = {
    "demographic_parity": "Demographic parity",
    "equal_opportunity": "Equal opportunity",
    "fpr_parity": "FPR parity",
    "equalized_odds": "Equalized odds",
    "ppv_parity": "PPV parity",
    "npv_parity": "NPV parity",
    "predictive_value_parity": "Predictive value parity",
}
AMONG = {"positives": "Among positives", "negatives": "Among negatives", "everyone": "Everyone"}
HEADINGS = {
    **CRITERION_NAMES,
    **{name: rate.label for name, rate in RATES.items()},
    **{cell: cell.upper() for cell in CELLS},
    **{word: word.capitalize() for word in ("gap", "holds", "rate", "ratio", "disparity")},
    **{word: word.capitalize() for word in ("estimate", "observed", "difference")},
    "below_four_fifths": "Below four fifths",
    "mean_score": "Mean score",
    "n": "People",
    "low": "Interval from",
    "high": "to",
    "ratio_low": "Ratio from",
    "ratio_high": "Ratio to",
    "reference": "Compared with",
    "favorable": "Favorable decision",
    "z": "Standard errors",
    "p_value": "p-value",
}


def in_words(table: "pd.DataFrame | pd.Series[float]", **headings: str) -> pd.DataFrame:
    """One of fairlib's tables with words for its headings, and yes or no for True or False.

    Give a heading of your own for any column, as in `rate="Share who passed"`.

    >>> in_words(fl.examples.LOANS.criteria().head(2), holds="Met?")
                        Gap Met?
    Demographic parity  0.3   no
    Equal opportunity   0.0  yes
    """
    if isinstance(table, pd.Series):
        table = table.to_frame(table.name or "gap").rename(index=AMONG)
    table = table.copy()
    if "subgroup" in table:
        conditions = ([f"{a} = {value}" for a, value in s.items()] for s in table.pop("subgroup"))
        table.index = pd.Index([", ".join(each) for each in conditions])
    if "holds" in table:
        table = table.rename(index=CRITERION_NAMES)
    if "p_value" in table:
        table["p_value"] = ["< 0.001" if p < 0.001 else f"{p:.3f}" for p in table["p_value"]]
    for name in table.select_dtypes(["bool", "boolean"]):
        table[name] = table[name].map({True: "yes", False: "no"}).fillna("undefined")
    return table.rename(columns=HEADINGS | headings)
