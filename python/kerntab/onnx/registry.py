"""Each operator is a function of values and arrays alike, whose keyword parameters are its attributes.

It may also ask for `opset`, for the number of its `outputs`, and for `secret`, which makes an
array one of the model's weights.
"""

from collections.abc import Callable
from dataclasses import dataclass

from ..value import Function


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
