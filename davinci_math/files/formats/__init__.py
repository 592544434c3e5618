"""Bytes → cells: one module for each kind of file. None of them decides what a cell means."""
