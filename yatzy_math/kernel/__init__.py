"""The compiled sweeps. They see arrays, never a rule's name. Importing any module here loads numba."""
