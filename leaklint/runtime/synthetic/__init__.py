"""Makes up tables that the user's code can run on, for an audit with no data."""
