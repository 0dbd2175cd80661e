"""Files and DataFrames to summaries, and the example data sets."""
