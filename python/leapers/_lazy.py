"""Imports the slow parts of the package when they are first needed, and keeps `fork` safe.

NumPy, `typing` and `dataclasses` each take longer to import than Python takes to start.
"""

import os
import sys
from _thread import RLock

from . import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A fork waits for this lock. A child that inherited half an import would never see the rest.
_IMPORTING = RLock()


def load(module: str) -> "Any":
    """The module of this package that has this name."""
    with _IMPORTING:
        __import__(f"leapers.{module}")
    return sys.modules[f"leapers.{module}"]


def attribute(name: str, homes: dict[str, str]) -> "Any":
    """For a module's `__getattr__`: what has this name in the module that `homes` gives for it."""
    if name not in homes:
        raise AttributeError(f"leapers has no attribute {name!r}")
    return getattr(load(homes[name]), name)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_native.after_fork)
    os.register_at_fork(
        before=_IMPORTING.acquire,
        after_in_parent=_IMPORTING.release,
        after_in_child=_IMPORTING.release,
    )
