"""Phrases that the findings on tables share."""

from leaklint.panel.history import Histories
from leaklint.tables.roles import Roles


def entities_in(histories: Histories) -> str:
    return f"{histories.entities:,} {'entity' if histories.entities == 1 else 'entities'}"


def within(entities: int, histories: Histories, roles: Roles) -> str:
    return f", in {entities:,} of {entities_in(histories)}" if roles.entity else ""


def entity_values(histories: Histories, roles: Roles, entity: int) -> dict[str, str]:
    """An example entity's ids, for `Finding.values`."""
    name = histories.names[entity]
    ids = name if len(roles.entity) > 1 else [name]
    return {str(column): str(value) for column, value in zip(roles.entity, ids, strict=False)}
