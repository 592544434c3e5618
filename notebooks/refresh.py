"""Run every notebook and store its outputs, without the timings that would change on each run."""

from pathlib import Path

import nbformat
from nbclient import NotebookClient

if __name__ == "__main__":
    folder = Path(__file__).parent
    for path in sorted(folder.glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        NotebookClient(notebook, record_timing=False, resources={"metadata": {"path": str(folder)}}).execute()
        nbformat.write(notebook, path)
