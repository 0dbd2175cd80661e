"""The mathematics. Arrays in, log Bayes factors and probabilities out."""
