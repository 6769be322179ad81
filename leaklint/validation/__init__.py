"""The checks behind `leaklint splits`, and splitters that pass them."""
