"""Say why Numba is missing. pip leaves it out on a platform for which it has no wheel."""

import importlib.util

from simcore.errors import InputError

if not importlib.util.find_spec("numba"):
    raise InputError(
        "meldlab needs Numba 0.68, which is not installed. Numba has no build for Intel Macs. Use "
        "Linux, Windows or a Mac with Apple silicon, with a Python built for Arm."
    )
