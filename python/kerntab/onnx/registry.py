"""Each operator is a function of values and arrays alike, whose keyword parameters are its attributes.

It may also ask for `opset`, for the number of its `outputs`, for `secret`, which makes an
array one of the model's weights, and for `before_trees`, which says whether only trees read its output.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ..program import Program
from ..value import Function

# The most elements that one operator may make up from a few stored numbers.
MOST_MADE = 2**22


@dataclass(frozen=True)
class Operator:
    function: Function
    public: tuple[int, ...]  # The inputs that must be known when the model is loaded.


OPERATORS: dict[str, Operator] = {}


def operator(*names: str, public: tuple[int, ...] = ()) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        OPERATORS.update(dict.fromkeys(names, Operator(function, public)))
        return function

    return register


def require(condition: object, what: str) -> None:
    if not condition:
        raise NotImplementedError(what)


def require_small(shape: Iterable[int]) -> None:
    count = math.prod(abs(int(length)) for length in shape)
    require(count <= MOST_MADE, f"a tensor of {count} elements, where the limit is {MOST_MADE}")


def missing_number(program: Program) -> float:
    """What stands for a NaN in the input of a tree. Thresholds and other data are at least 1 below it."""
    return 2.0 ** min(program.precision[0], 24) - 1
