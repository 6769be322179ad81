"""`leaklint explain`: the rules as text to read. The rule reference is the same, in Markdown."""

import json
from textwrap import fill, indent

from leaklint.catalog import Rule, all_rules


def list_rules() -> str:
    rules = all_rules()
    width = max(len(rule.name) for rule in rules)
    return "".join(f"{rule.code}  {rule.name:<{width}}  {rule.summary}\n" for rule in rules)


def explain(rule: Rule) -> str:
    """Plain text that is also Markdown."""
    engines = ", ".join(f"`{engine}`" for engine in rule.engines)
    options = ", ".join(
        f"`{name.replace('_', '-')} = {json.dumps(value)}`" for name, value in rule.options.items()
    )
    parts = [
        f"## {rule.code} {rule.name}",
        fill(rule.summary, 80),
        f"Severity: {rule.severity}. Reported by {engines}.",
        "### Why it matters",
        rule.why.strip(),
        "### How to fix it",
        fill(rule.help, 80),
        *([f"The examples assume {options}."] if options else []),
    ]
    for title, examples in (("Leaky", rule.leaky), ("Clean", rule.clean)):
        parts += [f"### {title}", "\n\nOr:\n\n".join(indent(e.strip(), "    ") for e in examples)]
    return "\n\n".join(parts) + "\n"
