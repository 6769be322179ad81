"""Connects to the Dask scheduler that `--scheduler` names."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from leaklint.errors import InputError

_SECONDS_TO_CONNECT = 10


@contextmanager
def dask_client(scheduler: str) -> Iterator[Any]:
    """A client with at least one worker. `local` starts processes that listen on loopback only."""
    try:
        from distributed import Client, KilledWorker, LocalCluster
    except ImportError:
        raise InputError("`--scheduler` needs Dask. Install leaklint's `dask` extra.") from None
    with ExitStack() as stack:
        address: Any = scheduler
        if scheduler == "local":
            address = stack.enter_context(
                LocalCluster(  # type: ignore[no-untyped-call]
                    host="127.0.0.1",
                    threads_per_worker=1,
                    dashboard_address=None,
                    # Without this, the scheduler still serves its status pages on port 8787.
                    scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
                    silence_logs=logging.CRITICAL,
                )
            )
        try:
            client = Client(  # type: ignore[no-untyped-call]
                address, timeout=_SECONDS_TO_CONNECT, set_as_default=False
            )
        except (OSError, ValueError):
            raise InputError(f"No Dask scheduler answers at '{scheduler}'.") from None
        stack.enter_context(client)
        try:
            client.wait_for_workers(1, timeout=6 * _SECONDS_TO_CONNECT)
        except TimeoutError:
            raise InputError(f"The Dask scheduler at '{scheduler}' has no workers.") from None
        try:
            yield client
        except KilledWorker:
            raise InputError(
                "Dask's workers keep dying on this table. Give them more memory."
            ) from None
