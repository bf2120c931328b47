"""What each op gives, by NumPy and Python's integers.

A model takes the elements of a row's main operand, and yields (attributes, operands, result).
"""

import functools
from fractions import Fraction

import numpy as np

from maths.values import PRECISIONS

MODELS = {}
SHAPES = [(2, 3), (), (0, 2), (67,)]
PAIRS = [((2, 3), (2, 3)), ((2, 1), (3,)), ((), (67,)), ((0, 2), (1,))]


def model(*ops):
    return lambda function: MODELS.update({op: functools.partial(function, op) for op in ops})


def big(array):
    return np.asarray(array).astype(object)


def each(function, *arrays):
    return np.asarray(np.vectorize(function, otypes=[object])(*map(big, arrays)), object)


def bits_of(x, count):
    return np.array([each(lambda one: one >> place & 1, x) for place in range(count)], int)


BINARY = {"Add": np.add, "Sub": np.subtract, "Mul": np.multiply, "RoundedMul": np.multiply, "Less": np.less, "Greater": np.greater,
          "Equal": np.equal, "And": np.bitwise_and, "Or": np.bitwise_or, "Xor": np.bitwise_xor}


@model(*BINARY)
def binary(op, e, row):
    for left, right in PAIRS:
        x, y = e.sample(*left), e.sample(*right, seed=1)
        yield "", [x, y], BINARY[op](x, y)
    yield "", [x := e.sample(4), x], BINARY[op](x, x)
    if e.kind in ("Int", "Ring") and op in ("Add", "Sub", "Mul", "Less", "Greater"):
        edges = np.array([-(1 << min(e.bits, 64) - 1), (1 << min(e.bits, 64) - 1) - 1])
        yield "", [edges, edges[:, None]], BINARY[op](big(edges), big(edges[:, None]))
    if e.kind == "Fixed" and op in ("Less", "Greater", "Equal"):
        integral, fractional = PRECISIONS[e.bits]
        edges = np.array([-(2.0**integral), -(2.0**-fractional), 0, 2.0**-fractional, 2.0**integral - 2.0**-15])
        yield "", [edges, edges[:, None]], BINARY[op](edges, edges[:, None])


@model("Div")
def div(op, e, row):
    for left, right in PAIRS:
        x, y = e.sample(*left), e.sample(*right, seed=1)
        y = np.where(y == 0, 3, y)
        if e.kind == "Ring":
            yield "", [x, y], each(lambda a, b: (a % 2**e.bits) // (b % 2**e.bits), x, y)
        else:
            yield "", [x, y], np.trunc(x / y).astype(int) if e.kind == "Int" else x / y
    if e.kind == "Int":
        yield "", [[-(1 << e.bits - 1)], [-1]], big([1 << e.bits - 1])


@model("Dot", "RoundedDot")
def dot(op, e, row):
    for left, right in ((3,), (3,)), ((2, 3), (3,)), ((3,), (3, 2)), ((7, 5), (5, 9)), ((2, 0), (0, 3)), ((0, 2), (2, 3)), ((2, 1, 3, 4), (5, 4, 2)), ((2, 3, 4), (4,)), ((4,), (2, 4, 3)):
        yield "", [x := e.sample(*left), y := e.sample(*right, seed=1)], np.matmul(x, y)


UNARY = {"Neg": np.negative, "Abs": np.abs, "Relu": lambda x: np.maximum(x, 0), "Not": lambda x: 1 - x, "Sign": lambda x: np.where(x < 0, -1, 1), "Pow2": np.exp2,
         "Exp": np.exp, "Log": np.log, "Log2": np.log2, "Sqrt": np.sqrt, "Sigmoid": lambda x: 1 / (1 + np.exp(-x)), "Transpose": np.transpose,
         **dict.fromkeys(["Identity", "Share", "Reveal", "RepToAdt", "AdtToRep", "FixedpointDecode"], lambda x: x)}


@model(*UNARY)
def unary(op, e, row):
    for shape in *SHAPES, (2, 3, 2):
        x = abs(e.sample(*shape)) + 0.25 if op in ("Log", "Log2", "Sqrt") else e.sample(*shape)
        yield "", [x], 1 - x if (op, e.kind) == ("Neg", "Bit") else UNARY[op](x)
    if e.kind == "Fixed" and op in ("Abs", "Relu"):
        integral, fractional = PRECISIONS[e.bits]
        edges = np.array([-(2.0**integral), -(2.0**-fractional), 0, 2.0**integral - 2.0**-15])
        yield "", [edges], UNARY[op](edges)


@model("AddN", "Maximum", "Concat")
def of_a_list(op, e, row):
    for count in 1, 2, 5:
        items = [e.sample(2, 3, seed=i) for i in range(count)]
        joined = np.concatenate(items, 1) if op == "Concat" else functools.reduce(np.add if op == "AddN" else np.maximum, items)
        yield "{axis = 1}" * (op == "Concat"), items, joined


def axis_text(axis, *others):
    return "{" + ", ".join([f"axis = {axis}"] * (axis is not None) + list(others)) + "}"


@model("Sum", "Mean", "RingFixedpointMean")
def reduction(op, e, row):
    for shape, axis in ((2, 3, 4), None), ((2, 3, 4), 0), ((2, 3, 4), 1), ((5,), 0), ((), None), ((0, 2), 1), *[((0, 2), 0)] * (op == "Sum"):
        x = e.sample(*shape)
        count = x.size if axis is None else shape[axis]
        if op == "RingFixedpointMean":
            yield axis_text(axis, "scaling_base = 10", "scaling_exp = 4"), [x], x.sum(axis) * (10_000 // count)
        else:
            yield axis_text(axis), [x], x.sum(axis) if op == "Sum" else x.sum(axis) / count


@model("Argmax", "RingFixedpointArgmax", "Softmax")
def along_an_axis(op, e, row):
    for shape, axis in ((3, 7), 1), ((5, 2, 3), 0), ((1,), 0), ((0, 4), 1), *[((300,), 0)] * (op != "Softmax"):
        x = e.sample(*shape)
        if shape == (300,):
            x[[270, 290]] = 20
        yield axis_text(axis, f"upmost_index = {shape[axis]}"), [x], np.exp(x) / np.exp(x).sum(axis, keepdims=True) if op == "Softmax" else x.argmax(axis)


@model("Mux")
def mux(op, e, row):
    for chosen, left, right in ((2, 3), (2, 3), (2, 3)), ((3,), (2, 1), ()), ((2, 1), (3,), (3,)), ((0,), (0,), (1,)):
        s, x, y = e.sample(*chosen, seed=2) > 0, e.sample(*left), e.sample(*right, seed=1)
        yield "", [s.astype(int), x, y], np.where(s, x, y)


@model("TruncPr", "Trunc")
def trunc_pr(op, e, row):
    """On multiples of the unit that remains, where it is exact."""
    for shape in SHAPES:
        x = e.sample(*shape)
        yield "{amount = 9}", [x * 512 if e.kind == "Ring" else x], x
    if (op, e.kind) == ("Trunc", "Ring"):
        yield "{amount = 9}", [x := np.arange(-600, 600)], x >> 9
    if (e.kind, e.bits) == ("Ring", 64):
        yield "{amount = 9}", [[-(1 << 62), (1 << 62) - 512]], [-(1 << 53), (1 << 53) - 1]


@model("Shl", "RingInject", "BitExtract", "Affine", "LowBits", "BitDecompose", "WeightedSum", "Positions", "Prefix")
def on_bits(op, e, row):
    x = e.sample(3, 35)
    yield {
        "Shl": ("{amount = 3}", [x], x * 8),
        "RingInject": ("{bit_idx = 63}", [x], big(x) << 63),
        "BitExtract": ("{bit_idx = 2}", [x], x >> 2 & 1),
        "Affine": ("{scale = Ring128(-3), offset = Ring128(7)}", [x], 7 - 3 * x),
        "LowBits": ("{count = 37}", [x], bits_of(x, 37)),
        "BitDecompose": ("", [x], bits_of(x, e.bits)),
        "WeightedSum": ("{weights = [Ring128(1), Ring128(-2), Ring128(5)]}", [x], np.dot([1, -2, 5], x)),
        "Positions": ("{axis = 1}", [x], np.arange(35)),
        "Prefix": ("{axis = 1, length = 4, whole = false}", [x], x[:, :4]),
    }[op]


@model("Msb", "EqualZero", "BitCompose")
def of_a_number(op, e, row):
    x = np.array([[0, 1, -1], [-(1 << 63), (1 << 63) - 1, 1 << 32]])
    operand = bits_of(x, int(row.inputs[0].split("Array")[1])) if "BitArray" in row.inputs[0] else x
    yield "", [operand], {"Msb": x < 0, "EqualZero": x == 0, "BitCompose": x}[op]


@model("Contract")
def contract(op, e, row):
    x, weights = e.sample(2, 3, 4), e.sample(5, 3)
    yield "{axis = 1}", [x, weights], np.einsum("ijk,mj->imk", x, weights)


@model("Inverse")
def inverse(op, e, row):
    x = e.sample(3, 3) + 5 * np.eye(3)
    yield "", [x], np.linalg.inv(x)


@model("ExpandDims", "Squeeze", "AtLeast2D", "Diag")
def view(op, e, row):
    s = e.sample
    yield from {
        "ExpandDims": [("{axis = [3, 0]}", [s(2, 3)], np.expand_dims(s(2, 3), (0, 3))), ("{axis = [0]}", [s()], s()[None])],
        "Squeeze": [("{}", [s(1, 2, 1)], s(1, 2, 1).squeeze()), ("{axis = 2}", [s(1, 2, 1)], s(1, 2, 1).squeeze(2))],
        "AtLeast2D": [("{to_column_vector = true}", [s(3)], s(3)[:, None]), ("{to_column_vector = false}", [s(3)], s(3)[None]),
                      ("{to_column_vector = true}", [s()], s().reshape(1, 1)), ("{to_column_vector = true}", [s(2, 3)], s(2, 3))],
        "Diag": [("", [s(5, 4)], np.diag(s(5, 4))), ("", [s(3, 3, 3)], np.einsum("iii->i", s(3, 3, 3))), ("", [s(0, 2)], s(0))],
    }[op]


@model("Reshape", "Broadcast", "Shape")
def with_a_shape(op, e, row):
    for old, new in (((2, 3), (3, 1, 2)), ((1,), ()), ((0, 2), (3, 0))) if op == "Reshape" else (((2, 1), (4, 2, 3)), ((), (0,))):
        x = e.sample(*old)
        yield {"Reshape": lambda: ("", [x, new], x.reshape(new)), "Broadcast": lambda: ("", [new, x], np.broadcast_to(x, new)), "Shape": lambda: ("", [x], old)}[op]()


@model("Subscript")
def subscript(op, e, row):
    x = e.sample(3, 4, 5)
    for key in "-1, ..., None, ::-2", "1, 2, 3", "None, 5:", "..., 1:-1":
        yield f'{{key = "{key}"}}', [x], eval(f"x[{key}]")


@model("IndexAxis", "Slice")
def older_indexing(op, e, row):
    x = e.sample(3, 4)
    yield ("{axis = 1, index = 2}", [x], x[:, 2]) if op == "IndexAxis" else ("{slice = numpy[{step = -2}]}", [x], x[::-2])


@model("Take", "Gather")
def take(op, e, row):
    x = e.sample(2, 5, 3)
    for axis, indexes in (1, [[4, 0], [2, 2]]), (0, 1), (2, []), *[(2, [-1, -3])] * (op == "Take"):
        expected = np.take(x, np.array(indexes, int), axis)
        yield (f"{{indexes = {indexes}, axis = {axis}}}", [x], expected) if op == "Take" else (axis_text(axis), [x, np.array(indexes, int)], expected)


@model("Ones", "Zeros", "Fill")
def filled(op, e, row):
    yield "{value = Ring128(-5)}" * (op == "Fill"), [(2, 3)], np.full((2, 3), {"Ones": 1, "Zeros": 0, "Fill": -5}[op])


@model("FixedpointEncode", "Cast")
def converted(op, e, row):
    yield "{integral_precision = 10, fractional_precision = 15}" * (op != "Cast"), [x := e.sample(2, 3)], big(x) % 2**64 if e.kind == "Ring" else x


@model("RingEncodeNearest")
def nearest(op, e, row):
    ring = int(row.output.removeprefix("HostRing").removesuffix("Tensor"))
    x = np.array([0.1, -0.7, 1234.56, 1e-25, 3], f"f{e.bits // 8}")
    decimals = [Fraction(repr(float(one))) for one in x]
    yield "{scaling_exp = 50, integral_precision = 12, use = 0}", [x], np.array([round(one * 2**50) for one in decimals], object)
    yield "{scaling_exp = 50, integral_precision = 12, use = 1}", [x], np.array([round(one * 2**50) or 1 for one in decimals], object)
    yield "{scaling_exp = 125, integral_precision = 12, use = 2}", [x], np.array([round(one * 2**125) % 2**ring for one in decimals], object)
    yield "{scaling_exp = 180, integral_precision = 12, use = 3}", [x[:3]], np.array([round(2**180 / one) % 2**ring for one in decimals[:3]], object)


@model("RingFixedpointEncode", "RingFixedpointDecode", "MeanCount")
def of_integers(op, e, row):
    x = np.array([0, 7, 2**53 + 1] + [-7] * ("Uint" not in row.inputs[0] + row.output))
    yield {
        "RingFixedpointEncode": ("{scaling_base = 10, scaling_exp = 2}", [x], big(x) * 100),
        "RingFixedpointDecode": ("{scaling_base = 2, scaling_exp = 2}", [x * 4 + np.sign(x)], x),
        "MeanCount": ("{axis = 1}", [e.sample(2, 3)], 3.0),
    }[op]


@model("Sort", "Permute", "Select", "PairGaps", "MovePairs")
def rearranged(op, e, row):
    x = e.sample(2, 11, 3)
    earlier, later = [0, 1, 4, 5, 9], [3, 2, 7, 6, 10]
    moved = x.copy()
    if op == "MovePairs":
        moved[:, earlier] += x[:, :5]
        moved[:, later] -= x[:, :5]
    yield {
        "Sort": ("{axis = 1, upmost_index = 11}", [x], np.sort(x, 1)),
        "Permute": ("{axes = [2, 0, 1]}", [x], x.transpose(2, 0, 1)),
        "Select": ("{axis = 2}", [np.array([1, 0, 1]), x], x[..., ::2]),
        "PairGaps": ("{axis = 1, mask = 3}", [x], x[:, later] - x[:, earlier]),
        "MovePairs": ("{axis = 1, mask = 3}", [x, x[:, :5]], moved),
    }[op]


@model("Expect", "Within", "AtMost", "Tally")
def passing_a_check(op, e, row):
    x = e.sample(2, 3)
    yield {
        "Expect": ("{bound = 9, shape = [2, 3]}", [x], x),
        "Within": ('{limit = Ring128(10), cause = ""}', [x, x * 99], x * 99),
        "AtMost": ("{axis = 1, length = 3}", [x], x),
        "Tally": ("", [x], x.sum()),
    }[op]


@model("Constant")
def constant(op, e, row):
    x = e.sample(2, 3)
    if row.output == "Shape":
        yield "{value = HostShape([4, 0])}", [], [4, 0]
    else:
        yield f"{{value = Host{e.kind}{e.bits if e.kind != 'Bit' else ''}Tensor({x.tolist()})}}", [], x
