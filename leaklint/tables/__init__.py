"""The checks behind `leaklint data`."""
