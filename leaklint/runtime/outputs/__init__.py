"""What the function returned, dated row by row, and how two results differ."""
