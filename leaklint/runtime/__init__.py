"""The auditor behind `leaklint audit`: change the future, and see if the past moves."""
