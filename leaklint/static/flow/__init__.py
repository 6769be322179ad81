"""An abstract interpreter: it runs code on facts about values, and keeps a ledger for the judges.

Start with facts.py, then run.py. docs/extending.md has the map.
"""
