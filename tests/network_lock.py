"""Chromium aborts its requests when the machine gains or loses an address, as it does whenever a
container starts or stops. So tests of the two kinds take turns, across pytest's processes."""

import fcntl
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def network_lock(*, changing: bool) -> Iterator[None]:
    with (Path(tempfile.gettempdir()) / f"browsersim-network-{os.getuid()}.lock").open("a") as file:
        fcntl.flock(file, fcntl.LOCK_EX if changing else fcntl.LOCK_SH)
        yield
