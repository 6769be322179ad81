"""Which cutoffs to try, on how much of the data, and which movements count as proof."""
