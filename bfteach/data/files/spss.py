"""SPSS .sav files, with their value labels and declared missing values."""

import io
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from bfteach.data.factors import tidy
from bfteach.data.files.options import Options
from bfteach.data.limits import check_size
from bfteach.data.wording import FILE_ROW
from bfteach.errors import DataError


def read_spss(content: bytes, options: Options) -> pd.DataFrame:
    """The cases, numbered as in SPSS. A variable whose values all have labels is a Categorical."""
    try:
        import pyreadstat
    except ImportError:
        raise DataError(
            "This is an SPSS file, and reading one needs the pyreadstat package. Run "
            "%pip install pyreadstat in a cell, or save the file from SPSS as CSV."
        ) from None
    try:
        _, about = pyreadstat.read_sav(
            io.BytesIO(content), metadataonly=True, encoding=options.encoding, output_format="dict"
        )
        check_size(about.number_rows or 0, about.number_columns or 0)
        table: Any
        table, about = pyreadstat.read_sav(io.BytesIO(content), encoding=options.encoding)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
        raise DataError(
            f"The SPSS file could not be read ({error}). Save it again from SPSS, or as CSV."
        ) from None

    table.index = pd.RangeIndex(1, len(table) + 1, name=FILE_ROW)
    if options.missing:
        table = table.mask(table.map(tidy).isin(options.missing))
    value_codes = {}
    for name, labels in about.variable_value_labels.items():
        codes, values = pd.factorize(table[name], sort=True)
        if len(values) and all(value in labels for value in values):
            uses = Counter(labels[value] for value in values)
            levels = [
                labels[v] if uses[labels[v]] == 1 else f"{labels[v]} ({tidy(v)})" for v in values
            ]
            table[name] = pd.Categorical.from_codes(codes, levels)
            if values.dtype == np.float64:
                value_codes[name] = dict(zip(levels, values.tolist(), strict=True))
    if value_codes:
        table.attrs["value_codes"] = value_codes
    return table
