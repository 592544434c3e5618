"""The checks. Each reads a `Subject`, or a table and its file, and gives findings."""
