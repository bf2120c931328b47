"""A program as it is written, and the ways to run it."""

from __future__ import annotations

import os
import re
import sys
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from . import _native
from .value import BITS, FLOATS, INFINITY, Line, Shape, Value, as_array, as_shape, kind_of

Results = dict[str, np.ndarray]

# An infinity is only a large number, so it may go into the ops that keep it large, and into those that do away with it.
KEEP_INFINITY = {"Mux", "Maximum", "Neg", "Abs", "Relu", "Add", "Sub", "Sort", "Concat", "Subscript", "Take", "Gather", "Reshape", "Permute", "Broadcast", "Output"}
END_INFINITY = {"Less", "Equal", "Argmax", "Exp", "Pow2", "Sigmoid", "Softmax"}


@dataclass(frozen=True)
class Input:
    owner: str
    shape: Shape
    dtype: np.dtype
    missing_as: float | None = None  # What its owner gives for a NaN. No other number may come near it.


def quoted(name: str) -> str:
    if not re.fullmatch(r"[^\x00-\x1f]+", name):
        raise ValueError(f"a name is some text without control characters, not {name!r}")
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'


def role_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_.-]+", name):
        raise ValueError(f"a role's name has ASCII letters, digits, '_', '-' and '.', unlike {name!r}")
    return name


def needs_limbs(precision: tuple[int, int]) -> bool:
    """Whether a product is too long for the ring of 128 bits, and is made in two parts."""
    return precision[0] + 2 * precision[1] > 126


def is_usable(integral: int, fractional: int) -> bool:
    if needs_limbs((integral, fractional)):
        return 2 <= integral <= 61 and fractional <= 60 and integral + fractional <= 107
    return integral >= 2 and fractional >= 0 and 2 * integral + fractional <= 125 and integral + fractional <= 110


def advice(suggested: re.Match) -> str:
    """The library suggests a type for one op, which may not do for all."""
    integral = int(suggested[1])
    fractional = max((one for one in range(61) if is_usable(integral, one)), default=0)
    return f"precision=({integral}, {fractional}) would hold it" if fractional >= 16 else "scale the inputs down"


def caller() -> str:
    """The file and line outside this package and NumPy that is making an op."""
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").split(".")[0] in ("kerntab", "numpy"):
        frame = frame.f_back
    return f"{frame.f_code.co_filename}:{frame.f_lineno}"


class Program:
    """Three parties compute on inputs that they, or other roles, own.

    Numbers are fixed-point, with `precision` bits before and after the point. `unchecked` leaves
    out the tests in secret, so that an overflow gives a wrong result.
    """

    def __init__(self, parties: Sequence[str] = ("alice", "bob", "carole"), precision: tuple[int, int] = (32, 60), unchecked: bool = False) -> None:
        if len(parties) != 3 or len(set(parties)) != 3:
            raise ValueError(f"there must be three different parties, not {parties!r}")
        if np.shape(precision) != (2,) or not is_usable(*precision):
            raise ValueError(f"a precision is a pair (i, f) with 2 <= i <= 61, f <= 60 and i + f <= 107, and 2i + f <= 125 unless i + 2f > 126, unlike {precision}")
        integral, fractional = precision
        self.parties, self.precision, self.unchecked = tuple(map(role_name, parties)), precision, unchecked
        self.integer_bits = min(integral + fractional, 63)
        self.types = {"b": BITS, "i": f"Tensor<Fixed128({self.integer_bits}, 0)>", "f": f"Tensor<Fixed128({integral}, {fractional})>"}
        self.inputs: dict[str, Input] = {}
        self._outputs: dict[str, tuple[Line, Value]] = {}
        self._lines: list[Line] = []
        self._literals: dict[str, Line] = {}

    def input(self, name: str, owner: str, shape: int | Sequence[int], bound: float | None = None, dtype: Any = float) -> Value:
        """A secret that `owner` will give. A `bound` on its size is public, and spares tests in secret."""
        if name in self.inputs:
            raise ValueError(f"there is already an input {name!r}")
        if bound is not None and not 0 <= bound < np.inf:
            raise ValueError(f"a bound is a finite number from 0 up, not {bound}")
        given, kind = Input(role_name(owner), as_shape(shape), np.dtype(dtype)), kind_of(np.dtype(dtype))
        stated = f"shape = {list(given.shape)}" + ("" if bound is None else f", bound = {float(bound)!r}")
        held = self.line(f"Input{{arg_name = {quoted(name)}, {stated}}}", [], self.types[kind], f"Host({owner})", label=name)
        self.inputs[name] = given
        return Value(self, self.line("Identity", [held], held.type), given.shape, kind).as_dtype(given.dtype)

    def output(self, name: str, value: Any, to: str) -> None:
        """Reveals a value to one role."""
        if name in self._outputs:
            raise ValueError(f"there is already an output {name!r}")
        shown = self.value_of(value)
        self._outputs[name] = self.line(f"Output{{tag = {quoted(name)}}}", [shown.line], shown.line.type, f"Host({role_name(to)})", label=name), shown

    def run(self, inputs: Mapping[str, Any] | None = None, /, **named: Any) -> Results:
        """Plays all roles in this process, and so keeps nothing secret. It is for trying a program out."""
        try:
            results, excess = _native.Parsed(self.text()).run(self._given({**(inputs or {}), **named}, None), self.unchecked)
        except _native.Error as error:
            raise _native.Error(self._located(str(error))) from None
        if excess:
            warnings.warn(f"{self._located(excess)}; the run is unchecked, so its results may be wrong", stacklevel=2)
        return self._results(results)

    def connect(self, role: str, peers: str | os.PathLike, *, tls: str | os.PathLike | None = None, insecure_plaintext: bool = False, timeout: float = 60, run_id: str = "") -> Party:
        """Waits for the other roles. ca.pem, ROLE.pem and ROLE.key are beside the peers file, or in `tls`."""
        folder = None if insecure_plaintext else os.fspath(tls or Path(peers).parent)
        return Party(self, role, _native.Party(_native.Parsed(self.text()), self.unchecked, role, os.fspath(peers), folder, timeout, run_id))

    def save(self, path: str | os.PathLike) -> None:
        """Writes the .moose file that `kerntab run` takes. It holds no input."""
        Path(path).write_text(self.text(), encoding="utf-8")

    def rounds(self) -> int:
        """How many times the parties wait for the network."""
        return _native.Parsed(self.text()).rounds(self.unchecked)

    def text(self) -> str:
        return "".join(f"{line.text}\n" for line in self._needed())

    # What values are written with.

    def line(self, op: str, operands: Sequence[Line], type: str, place: str = "Replicated", variadic: bool = False, label: str = "v", has_infinity: bool = False) -> Line:
        if any(one.has_infinity for one in operands):
            has_infinity = (bare := op.split("{")[0]) in KEEP_INFINITY
            if not has_infinity and bare not in END_INFINITY:
                raise ValueError(f"a secret that may be infinite can be compared, sorted, added and chosen from, but has no {bare}")
        name = f"{re.sub('[^A-Za-z0-9]+', '_', label).lstrip('0123456789')}_{len(self._lines)}"
        types = f"[{operands[0].type}]" if variadic else f"({', '.join(one.type for one in operands)})"
        where = place if "(" in place else f"{place}({', '.join(self.parties)})"
        text = f"{name} = {op}: {types} -> {type} ({', '.join(one.name for one in operands)}) @{where}"
        self._lines.append(Line(name, type, text, tuple(operands), caller(), has_infinity))
        return self._lines[-1]

    def literal(self, text: str, type: str, place: str = "") -> Line:
        if text not in self._literals:
            self._literals[text] = self.line(f"Constant{{value = {text}}}", [], type, place or f"Host({self.parties[0]})")
        return self._literals[text]

    def value_of(self, x: Any) -> Value:
        """A value as it is, or numbers as a public constant."""
        if isinstance(x, Value):
            if x.program is not self:
                raise ValueError("these values belong to different programs")
            return x
        array = as_array(x)
        return self.constant(array, kind_of(array.dtype))

    def floats(self, array: np.ndarray) -> Line:
        """Public floats that have elements, as they are."""
        return self.literal(f"HostFloat64Tensor({array.astype(float).tolist()})", FLOATS, "Mirrored3")

    def constant(self, array: np.ndarray, kind: str, may_be_infinite: bool = False) -> Value:
        kind_of(array.dtype)
        if array.size == 0:
            return self.constant(np.zeros(1, array.dtype), kind)[:0].reshape(array.shape)
        if kind == "b":
            return Value(self, self.literal(f"HostBitTensor({array.astype(int).tolist()})", BITS), array.shape, kind)
        floats = array.astype(float)
        has_infinity = may_be_infinite and needs_limbs(self.precision) and bool(np.isinf(floats).any())
        if has_infinity:
            floats = np.nan_to_num(floats, nan=np.nan, posinf=INFINITY, neginf=-INFINITY)
        most = self.integer_bits if kind == "i" else 120 - self.precision[1] if needs_limbs(self.precision) else self.precision[0]
        if not (np.abs(floats) < 2.0**most).all():
            raise ValueError(f"a constant is no number below 2**{most} in size, as the precision {self.precision} needs")
        if array.dtype.kind in "iu" and np.any(np.abs(floats) >= 2.0**53) and np.any(rest := array % 2048):
            return self.constant(array - rest, kind) + self.constant(rest, kind)  # Floats hold each part exactly.
        return Value(self, self.line("Cast", [self.floats(floats)], self.types[kind], "Mirrored3", has_infinity=has_infinity), array.shape, kind)

    def _needed(self) -> list[Line]:
        if not self._outputs:
            raise ValueError("the program has no output")
        needed = {line.name for line, _ in self._outputs.values()}
        for line in reversed(self._lines):
            if line.name in needed:
                needed.update(one.name for one in line.operands)
        return [line for line in self._lines if line.name in needed]

    def _located(self, message: str) -> str:
        lines = self._needed()
        message = re.sub(r"Fixed128\((\d+), (\d+)\) would hold it", advice, message)
        return re.sub(r"<program>:(\d+):\d+:( '\w+_\d+')?", lambda found: lines[int(found[1]) - 1].origin + (": a value" if found[2] else ":"), message)

    def _given(self, arrays: Mapping[str, Any], role: str | None) -> _native.Inputs:
        for name in arrays.keys() - self.inputs.keys():
            raise TypeError(f"the program has no input {name!r}")
        flat = {}
        for name, wanted in self.inputs.items():
            if role not in (None, wanted.owner):
                continue
            if name not in arrays:
                raise TypeError(f"the input {name!r} of {wanted.owner} was not given")
            given = as_array(arrays[name])
            kind_of(given.dtype)
            if given.shape != wanted.shape:
                raise ValueError(f"the input {name!r} has the shape {given.shape}, not {wanted.shape}")
            if wanted.dtype.kind != "f" and not np.array_equal(given.astype(wanted.dtype), given):
                raise ValueError(f"the input {name!r} has a number that is no {wanted.dtype}")
            if wanted.missing_as is not None:
                if np.any(np.abs(given) >= wanted.missing_as - 1):
                    raise ValueError(f"the input {name!r} has a number that the precision {self.precision} does not hold")
                given = np.where(np.isnan(given), wanted.missing_as, given)
            given = given.astype(wanted.dtype, copy=False)
            if wanted.dtype.kind == "u" and np.any(given >= np.uint64(2**63)):
                raise ValueError(f"the input {name!r} has a number that int64 does not hold")
            if wanted.dtype.kind == "f" and self.precision[1] == 0:
                given = np.rint(given)
            flat[name] = given.shape, np.ascontiguousarray(given, float if wanted.dtype.kind == "f" else np.int64)
        return flat

    def _results(self, flat: Mapping[str, tuple[str, bytes]]) -> Results:
        return {name: value.revealed(np.frombuffer(flat[name][1], flat[name][0])) for name, (_, value) in self._outputs.items() if name in flat}


class Party:
    """One role of a program, connected to the others. All must run it equally often."""

    def __init__(self, program: Program, role: str, connected: _native.Party) -> None:
        self._program, self._role, self._connected = program, role, connected

    def run(self, inputs: Mapping[str, Any] | None = None, /, **named: Any) -> Results:
        """Takes this role's inputs, and gives its outputs. A query that fails does not stop the next."""
        try:
            given = self._program._given({**(inputs or {}), **named}, self._role)
        except (TypeError, ValueError):
            try:
                self._connected.run({})  # So that the query fails at the others too.
            except _native.Error:
                pass
            raise
        try:
            return self._program._results(self._connected.run(given))
        except _native.Error as error:
            raise _native.Error(self._program._located(str(error))) from None

    def close(self) -> None:
        self._connected.close("")

    def __enter__(self) -> Party:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        # An error may come of a result, so the others hear what they would have heard without it.
        self._connected.close("" if failure is None or issubclass(failure, Exception) else "it was interrupted")
