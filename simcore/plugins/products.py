"""`x @ weights` in a compiled plug-in, for the arrays that Numba's own `@` refuses."""

import operator
from typing import Any

import numpy as np
from numba import types
from numba.extending import overload


@overload(operator.matmul, strict=False)
def _mixed_product(left: Any, right: Any) -> Any:
    """Numba multiplies only floats of one width."""
    if not (isinstance(left, types.Array) and isinstance(right, types.Array)):
        return None
    if left.dtype == right.dtype and isinstance(left.dtype, types.Float):
        return None
    return lambda left, right: left.astype(np.float64) @ right.astype(np.float64)
