"""Runs the user's code in other processes, where it can neither keep state nor do harm."""

from leaklint.runtime.isolation.child import Failure
from leaklint.runtime.isolation.pool import Job, Pool, isolated

__all__ = ["Failure", "Job", "Pool", "isolated"]
