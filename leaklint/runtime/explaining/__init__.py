"""Where a proven leak comes from: its reach, its input cell, its line and its kind."""
