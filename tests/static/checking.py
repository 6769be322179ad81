"""Checks a small project that is written out as text."""

from textwrap import dedent

import leaklint


def failures(project, files, *named, **options):
    """The rule, file and line of each failing finding, once the files are written."""
    project({"pyproject.toml": ""} | {name: dedent(text).lstrip() for name, text in files.items()})
    report = leaklint.check(named, **options)
    assert not report.doubts
    return [(f.rule, f.path, f.line) for f in report.findings if f.fails]
