"""The tables that the function is given, when each cell became known, and changes to them."""
