"""Counting in integers and fractions: draws, the distribution of one spin, and the queue of free spins."""
