"""Reads the Python in a Jupyter notebook."""

import json


def python_cells(content: bytes) -> dict[int, str]:
    cells = enumerate(json.loads(content)["cells"], 1)
    return {n: "".join(cell["source"]) for n, cell in cells if cell["cell_type"] == "code"}


def masked(text: str) -> str:
    return text
