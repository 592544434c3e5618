"""Distributions in floats, with bounds on their errors: a round, sums of rounds, ranges of the return, and ruin."""
