"""Makes a value of any type in a program, and brings one back as an array."""

import re
from dataclasses import dataclass

import numpy as np

from programs import PUBLIC, SECRET, Program, Value

ADDITIVE = "Additive(alice, bob)"
PLACES = {"HostPlacement": "Host(bob)", "ReplicatedPlacement": SECRET, "Mirrored3Placement": PUBLIC, "AdditivePlacement": ADDITIVE}
PRECISIONS = {64: (10, 15), 128: (24, 40)}


@dataclass(frozen=True)
class Elements:
    """What a type holds: `kind` is Float, Fixed, Ring, Int, Uint or Bit."""

    kind: str
    bits: int

    @staticmethod
    def of(type):
        if found := re.search(r"(Float|Fixed|Ring|Int|Uint)(\d+)", type):
            return Elements(found[1], int(found[2]))
        return Elements("Bit", 1)

    def sample(self, *shape, seed=0):
        """Small numbers of both signs, with repeats. Every type holds them exactly."""
        numbers = np.random.default_rng([seed, *shape]).integers(-9, 10, shape)
        return {"Float": numbers / 4, "Fixed": numbers / 4, "Uint": abs(numbers), "Bit": numbers % 2}.get(self.kind, numbers)

    def dtype(self):
        return {"Fixed": f"Fixed{self.bits}{PRECISIONS.get(self.bits)}", "Bit": "Bool"}.get(self.kind, f"{self.kind}{self.bits}")


def on_host(type):
    """The host type under a shared or a mirrored one."""
    stem = re.sub("^(Replicated|Mirrored3|Additive)", "Host", type)
    return stem + "Tensor" if stem.startswith("HostFloat") and not stem.endswith("Tensor") else stem


class Values(Program):
    def string(self, text):
        return self.op(f'Constant{{value = "{text}"}}', [], "HostString")

    def make(self, type, array, is_literal=False):
        if is_literal:
            flat = self.op(f"Constant{{value = {type}({np.ravel(array).tolist()})}}", [], type)
            return self.op("Reshape", [flat, self.op(f"Constant{{value = HostShape({list(np.shape(array))})}}", [], "HostShape")], type)
        if type == "AdditiveShape":
            return self.op("Shape", [self.make("AdditiveRing64Tensor", np.zeros(array, int))], type, ADDITIVE)
        for start, op, place in ("Replicated", "Share", SECRET), ("Mirrored3", "Mirror", PUBLIC), ("Additive", "Share", ADDITIVE):
            if type.startswith(start):
                return self.op(op, [self.make(on_host(type), array)], type, place)
        if found := re.fullmatch(r"(Host)?Fixed(\d+)Tensor", type):
            floats = self.make(f"{found[1] or ''}Float64Tensor", array)
            return self.op("FixedpointEncode{{integral_precision = {}, fractional_precision = {}}}".format(*PRECISIONS[int(found[2])]), [floats], type)
        if type in ("BooleanTensor", "Uint64Tensor"):
            return self.op("Load", [self.string(self.name_for(array)), self.string("")], type)
        if type == "Shape":
            return self.op(f"Constant{{value = HostShape({list(array)})}}", [], type)
        return self.input(np.array(array, int) if type == "HostShape" else array, type)

    def result(self, x: Value):
        """The name of its file."""
        if x.type == "AdditiveShape":
            zeros = self.op("Fill{value = Ring64(0)}", [x], "AdditiveRing64Tensor", ADDITIVE)
            return self.result(self.op("Shape", [self.op("Reveal", [zeros], "HostRing64Tensor")], "HostShape"))
        if x.type != on_host(x.type):
            return self.result(self.op("Demirror" if x.type.startswith("Mirrored3") else "Reveal", [x], on_host(x.type)))
        if found := re.fullmatch(r"(Host)?Fixed\d+Tensor", x.type):
            return self.result(self.op("FixedpointDecode", [x if found[1] else self.op("Reveal", [x], x.type)], f"{found[1] or ''}Float64Tensor"))
        if x.type.startswith("HostBitArray"):
            rows = [self.op(f"Index{{index = {i}}}", [x], "HostBitTensor") for i in range(int(x.type[12:]))]
            return self.result(self.op("Concat{axis = 0}", [self.op("ExpandDims{axis = [0]}", [one], one.type) for one in rows], "HostBitTensor", variadic=True))
        return self.output(x)


def whole_numbers(array, elements):
    """As Python's integers. The two halves of a Ring128 element lie along the last axis."""
    numbers = np.asarray(array).astype(object)
    return np.asarray(numbers[..., 0] + (numbers[..., 1] << 64)) if elements == Elements("Ring", 128) else numbers
