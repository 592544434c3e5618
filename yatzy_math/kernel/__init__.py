"""The compiled sweeps. They see arrays, never a rule's name. `exact_odds.compiling` says how to read them."""
