"""The programs that are measured on secrets. Each comes with the answer that NumPy gives."""

from dataclasses import dataclass

import numpy as np

from programs import FLOATS, PUBLIC, ROLES, SECRET, Program, Value, fixed

NUMBER = fixed(128, 14, 23)


@dataclass(frozen=True)
class Job:
    program: Program
    result: str
    expected: np.ndarray
    tolerance: float = 1e-3


def uniform(*shape: int, low: float = -4, high: float = 4) -> np.ndarray:
    return np.random.default_rng([int(high), *shape]).uniform(low, high, shape)


def one_op(op: str, operands: list[np.ndarray], expected: np.ndarray) -> Job:
    """alice and bob share an operand each. The last entry of the result is revealed to all, so that no share is unused."""
    program = Program()
    inputs = [program.input(x, NUMBER, role) for x, role in zip(operands, ("alice", "bob"))]
    last = program.op('Subscript{key = "-1"}', [program.op(op, inputs, NUMBER, SECRET)], NUMBER, SECRET)
    return Job(program, [program.output(last, role) for role in ROLES][0], expected[-1])


def small_dots(count: int) -> Job:
    program = Program()
    x, y = uniform(count, 8), uniform(count, 8, high=3)
    left, right = (program.op("Identity", [program.input(one, NUMBER, role)], NUMBER, SECRET) for one, role in ((x, "alice"), (y, "bob")))
    dots = [program.op("Dot", [program.op(f"IndexAxis{{axis = 0, index = {i}}}", [one], NUMBER, SECRET) for one in (left, right)], NUMBER, SECRET) for i in range(count)]
    return Job(program, program.output(program.op("AddN", dots, NUMBER, SECRET, variadic=True), "carole"), (x * y).sum())


def given(program: Program, array: np.ndarray, type: str, role: str, stated: bool) -> Value:
    """An input, of which its owner may state the shape and a round bound."""
    facts = {"bound": float(np.ceil(np.abs(array).max()) + 1), "shape": list(array.shape)}
    return program.input(array, type, role, **(facts if stated else {}))


def two_layers(stated: bool) -> Job:
    """The network of examples/secure/secret_network, on 1,000 rows of 64 features."""
    program = Program()
    x, w1, b1, w2, b2 = uniform(1000, 64), *(uniform(*shape, low=-1, high=1) for shape in [(64, 32), (32,), (32, 3), (3,)])

    def layer(rows: Value, weights: np.ndarray, bias: np.ndarray) -> Value:
        product = program.op("Dot", [rows, given(program, weights, NUMBER, "bob", stated)], NUMBER, SECRET)
        return program.op("Add", [product, given(program, bias, NUMBER, "bob", stated)], NUMBER, SECRET)

    hidden = program.op("Relu", [layer(given(program, x, NUMBER, "alice", stated), w1, b1)], NUMBER, SECRET)
    best = program.op("Argmax{axis = 1, upmost_index = 3}", [layer(hidden, w2, b2)], "Tensor<Uint64>", SECRET)
    return Job(program, program.output(best), (np.maximum(x @ w1 + b1, 0) @ w2 + b2).argmax(1))


def logistic_regression(iterations: int, stated: bool = False, batch: int = 128, features: int = 100) -> Job:
    """Gradient descent with momentum, one batch an iteration, at Fixed128(24, 40)."""
    number, rate, momentum = fixed(128, 24, 40), 0.1, 0.9
    x, y = uniform(iterations, batch, features, low=-1, high=1), uniform(iterations, batch, 1) > 0
    program = Program()

    def secret(op: str, *operands: Value) -> Value:
        return program.op(op, operands, number, SECRET)

    def public(value: float) -> Value:
        return program.op("Cast", [program.op(f"Constant{{value = Float64({value})}}", [], FLOATS, PUBLIC)], number, PUBLIC)

    all_x, all_y = secret("Identity", given(program, x, number, "alice", stated)), secret("Identity", given(program, y * 1.0, number, "bob", stated))
    state = [secret("Identity", given(program, np.zeros(shape), number, "bob", stated)) for shape in [(features, 1), (1,)] * 2]
    plain = [np.zeros((features, 1)), np.zeros(1)] * 2
    step, kept = public(rate / batch), public(momentum)
    for i in range(iterations):
        rows, labels = (secret(f"IndexAxis{{axis = 0, index = {i}}}", one) for one in (all_x, all_y))
        error = secret("Sub", secret("Sigmoid", secret("Add", secret("Dot", rows, state[0]), state[1])), labels)
        slopes = secret("Dot", secret("Transpose", rows), error), secret("Sum{axis = 0}", error)
        moves = [secret("Add", secret("Mul", slope, step), secret("Mul", move, kept)) for slope, move in zip(slopes, state[2:])]
        state = [secret("Sub", weight, move) for weight, move in zip(state, moves)] + moves
        miss = 1 / (1 + np.exp(-(x[i] @ plain[0] + plain[1]))) - y[i]
        steps = [slope * rate / batch + move * momentum for slope, move in zip((x[i].T @ miss, miss.sum(0)), plain[2:])]
        plain = [weight - move for weight, move in zip(plain, steps)] + steps
    return Job(program, program.output(state[0], "carole"), plain[0], 1e-7)
