"""The example data sets, and the scripts that make the simulated ones."""
