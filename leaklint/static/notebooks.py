"""Reads the Python in a Jupyter notebook, and writes it back."""

import json
import re
import textwrap
from collections.abc import Mapping
from typing import Any

from leaklint.findings import lines_of
from leaklint.static.dialects import without_print

_MAGICS_AROUND_PYTHON = {"time", "timeit", "capture", "prun", "memit", "debug", "python", "python3"}
_CELL_MAGIC = re.compile(r"(?:\s++|#.*+)*+%%(\w+)")
_TIMED_STATEMENT = re.compile(r"%time +(?!(?:for|if|while|with)\b)(?=\w)")
_ESCAPE = re.compile(
    r"""[%!?]                                        # magic, shell command or help
    | [\w.*]+\?{1,2}\s*$                             # help
    | (?:pip|conda|cd|ls|cat|mkdir|rm|cp|mv|matplotlib|load_ext|run)\ +[\w./~"'-](?!=)  # bare magic
    """,
    re.VERBOSE,
)
_CAPTURED_ESCAPE = re.compile(r"([\w., ]+=\s*)[%!]")
_BRACKET_OR_QUOTE = re.compile(r"""\\.|\"\"\"|'''|["'#()\[\]{}]""")
_SOURCE_KEY = re.compile(r'"(?:source|input)"\s*:\s*')
_JSON_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"')


def python_cells(content: bytes) -> list[tuple[int, str, str]]:
    """Each code cell's number, its text, and that text with all that is not Python masked."""
    try:
        notebook = json.loads(content)
        metadata = notebook.get("metadata", {})
        kernel = metadata.get("language_info") or {}
        language = kernel.get("name") or (metadata.get("kernelspec") or {}).get("language")
        if "python" not in (language or "python").lower():
            return []
        python_2 = str(kernel.get("version")).startswith("2.") or "worksheets" in notebook
        return [
            (number, text, _masked(without_print(text) if python_2 else text))
            for number, cell in enumerate(_cells(notebook), 1)
            if cell["cell_type"] == "code" and _is_python(cell, text := "".join(_source(cell)))
        ]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise ValueError("it is not a valid notebook") from None


def with_cells_replaced(content: bytes, texts: Mapping[int | None, str]) -> bytes:
    """The notebook with new text in some cells, and every other byte as it was."""
    raw = content.decode()
    decoder = json.JSONDecoder()
    keys = _SOURCE_KEY.finditer(raw)
    pieces, copied = [], 0
    for number, cell in enumerate(_cells(json.loads(content)), 1):
        # Outputs and metadata may use the same key, so the value has to match as well.
        for key in keys:
            value, end = decoder.raw_decode(raw, key.end())
            if value == _source(cell):
                break
        if number in texts:
            pieces += [raw[copied : key.end()], _source_json(raw[key.end() : end], texts[number])]
            copied = end
    return "".join([*pieces, raw[copied:]]).encode()


def is_indented(text: str) -> bool:
    """IPython runs such a cell as if it were dedented."""
    return next((line for line in lines_of(text) if line.strip()), "").startswith((" ", "\t"))


def _cells(notebook: dict[str, Any]) -> list[dict[str, Any]]:
    if "worksheets" in notebook:  # format 3
        return [cell for sheet in notebook["worksheets"] for cell in sheet["cells"]]
    return notebook["cells"]


def _source(cell: dict[str, Any]) -> str | list[str]:
    return cell["source"] if "source" in cell else cell["input"]


def _source_json(old: str, text: str) -> str:
    def spelled(value: str) -> str:
        return json.dumps(value, ensure_ascii=old.isascii())

    if not old.startswith("["):
        return spelled(text)
    strings = list(_JSON_STRING.finditer(old))
    as_it_was = {json.loads(string[0]): string[0] for string in strings}
    opening, closing = old[: strings[0].start()], old[strings[-1].end() :]
    comma = old[strings[0].end() : strings[1].start()] if strings[1:] else "," + opening[1:]
    lines = [as_it_was.get(line) or spelled(line) for line in lines_of(text)]
    return opening + comma.join(lines) + closing


def _is_python(cell: dict[str, Any], text: str) -> bool:
    language = cell.get("metadata", {}).get("vscode", {}).get("languageId", "python")
    magic = _CELL_MAGIC.match(text)
    return language == "python" and (not magic or magic[1] in _MAGICS_AROUND_PYTHON)


def _masked(text: str) -> str:
    if is_indented(text):
        text = textwrap.dedent(text)
    lines = []
    depth, quote, continued, in_escape = 0, "", False, False
    for line in lines_of(text):
        code = line.rstrip("\r\n")
        if continued and in_escape:
            masked = ""
        elif depth or quote or continued:
            masked = code
        else:
            masked, in_escape = _masked_statement(code)
        depth, quote = _still_open(masked, depth, quote)
        continued = code.endswith("\\")
        lines.append(masked + line[len(code) :])
    return "".join(lines)


def _masked_statement(line: str) -> tuple[str, bool]:
    """The first line of a statement as Python, and whether it was a magic or a shell command."""
    code = line.lstrip()
    indent = line[: len(line) - len(code)]
    if timed := _TIMED_STATEMENT.match(code):
        return indent + "pass;".ljust(timed.end()) + code[timed.end() :], False
    if captured := _CAPTURED_ESCAPE.match(code):
        return f"{indent}{captured[1]}get_ipython()", True
    return (indent + "pass", True) if _ESCAPE.match(code) else (line, False)


def _still_open(line: str, depth: int, quote: str) -> tuple[int, str]:
    """The brackets and string left open after a line; inside those, `%` and `!` are Python."""
    for token in _BRACKET_OR_QUOTE.findall(line):
        if quote:
            quote = "" if token.startswith(quote) else quote
        elif token == "#":
            break
        elif token[0] in "\"'":
            quote = token
        else:
            depth = max(0, depth + (token in "([{") - (token in ")]}"))
    return depth, quote if len(quote) == 3 else ""
