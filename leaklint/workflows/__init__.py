"""What joins the engines: each command as a function that returns a report."""
