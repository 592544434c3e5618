"""Laws in floats, each with a bound on its error: one round, sums of rounds, ranges of the return, and ruin."""
