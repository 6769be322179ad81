"""From what the user names to a subject for the auditor: find it, bind it and call it."""
