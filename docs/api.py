"""Makes the API reference from the docstrings: `python docs/api.py FOLDER`."""

import sys
from pathlib import Path

import pdoc

import davinci_math

if __name__ == "__main__":
    # pdoc does not see the names that load on first use.
    vars(davinci_math).update({name: getattr(davinci_math, name) for name in davinci_math.__all__})
    pdoc.render.configure(docformat="google")
    pdoc.pdoc("davinci_math", "yatzy_math", output_directory=Path(sys.argv[1]))
