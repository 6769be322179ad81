"""Puts what the probes showed into words: findings, coverage and doubts."""
