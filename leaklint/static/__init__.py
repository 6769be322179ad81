"""The linter behind `leaklint check`. It never runs the code that it reads."""
