"""Measures jobs that are written in Python, as three processes under TLS, beside the command line."""

import importlib
import multiprocessing
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from programs import ROLES
from secure.measure import Bench, Measurement, in_bytes, seconds

Traced = tuple[Any, dict[str, np.ndarray], np.ndarray]  # A program, its inputs, and its one result.


def loader(kt: Any, nodes: list, row_shape: list[int], stored: dict[str, np.ndarray], x: np.ndarray, expected: np.ndarray) -> Callable[[], Traced]:
    from onnx import TensorProto, helper, numpy_helper

    ends = [[helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)] for name, shape in (("x", [None, *row_shape]), ("y", None))]
    graph = helper.make_graph(nodes, "model", *ends, [numpy_helper.from_array(one.astype("f4"), name) for name, one in stored.items()])
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13), helper.make_opsetid("ai.onnx.ml", 1)])

    def trace() -> Traced:
        program, weights = kt.onnx.load(model, model_owner="bob", data_owner="alice", batch=len(x))
        return program, weights | {"x": x}, expected

    return trace


def cnn(kt: Any, images: int) -> Callable[[], Traced]:
    """Eight filters of 5 x 5, Relu, 2 x 2 maxima, and a dense layer of 1,152 by 10."""
    from onnx.helper import make_node

    random = np.random.default_rng(1)
    x, filters, dense = random.uniform(0, 1, (images, 1, 28, 28)), random.normal(0, 0.2, (8, 1, 5, 5)), random.normal(0, 0.05, (1152, 10))
    nodes = [make_node("Conv", ["x", "filters"], ["a"]), make_node("Relu", ["a"], ["b"]), make_node("MaxPool", ["b"], ["c"], kernel_shape=[2, 2], strides=[2, 2])]
    nodes += [make_node("Flatten", ["c"], ["d"]), make_node("MatMul", ["d", "dense"], ["y"])]
    maps = np.sum([x[:, :, i : i + 24, j : j + 24] * filters[:, 0, i, j, None, None] for i, j in np.ndindex(5, 5)], 0)
    pooled = np.maximum(maps, 0).reshape(images, 8, 12, 2, 12, 2).max((3, 5))
    return loader(kt, nodes, [1, 28, 28], {"filters": filters, "dense": dense}, x, pooled.reshape(images, -1) @ dense)


def forest(kt: Any, trees: int, rows: int) -> Callable[[], Traced]:
    """Full trees of depth 6 on 20 features. Node n has the children 2n + 1 and 2n + 2."""
    from onnx.helper import make_node

    random = np.random.default_rng(2)
    x, values = (random.normal(size=shape).astype("f4") for shape in [(rows, 20), (trees, 127)])
    features, (tree, node) = random.integers(0, 20, (trees, 127)), np.indices((trees, 127))
    lists = {"nodes_treeids": tree, "nodes_nodeids": node, "nodes_featureids": features, "nodes_values": values, "nodes_modes": np.where(node < 63, "BRANCH_LEQ", "LEAF")}
    lists |= {"nodes_truenodeids": (2 * node + 1) * (node < 63), "nodes_falsenodeids": (2 * node + 2) * (node < 63)}
    lists |= {f"target_{name}": one[:, 63:] for name, one in {"treeids": tree, "nodeids": node, "ids": 0 * node, "weights": values}.items()}
    at, each = np.zeros((rows, trees), int), np.arange(trees)
    for _ in range(6):
        at = 2 * at + 1 + (np.take_along_axis(x, features[each, at], 1) > values[each, at])
    ensemble = make_node("TreeEnsembleRegressor", ["x"], ["y"], domain="ai.onnx.ml", n_targets=1, **{name: one.ravel().tolist() for name, one in lists.items()})
    return loader(kt, [ensemble], [20], {}, x, values[each, at].sum(1, keepdims=True))


def median(kt: Any, count: int) -> Callable[[], Traced]:
    x = np.random.default_rng(3).normal(size=count)

    def trace() -> Traced:
        program = kt.Program()
        program.output("y", np.median(program.input("x", "alice", count)), to="alice")
        return program, {"x": x}, np.median(x)

    return trace


def play(role: str, traced: Traced, peers: Path, times: Any) -> None:
    program, inputs, expected = traced
    with program.connect(role, peers=peers) as party:
        start = time.monotonic()
        results = party.run({name: one for name, one in inputs.items() if program.inputs[name].owner == role})
        times.put(time.monotonic() - start)
    for result in results.values():
        np.testing.assert_allclose(result, expected, atol=1e-3)


def from_python(traced: Traced, peers: Path) -> float:
    times: Any = multiprocessing.SimpleQueue()
    parties = [multiprocessing.Process(target=play, args=(role, traced, peers, times)) for role in ROLES]
    for party in parties:
        party.start()
    for party in parties:
        party.join()
    if any(party.exitcode for party in parties):
        raise SystemExit("a party failed")
    return max(times.get() for _ in parties)


def measurements(build: Path, wanted: Callable) -> Iterator[Measurement]:
    # The sizes of each job, and smaller ones that must take as many rounds.
    jobs: dict[str, tuple[Any, tuple, tuple]] = {"CNN on 32 images": (cnn, (32,), (2,)), "100 trees on 1,000 rows": (forest, (100, 1000), (10, 100)), "median of 10,000": (median, (10_000,), ())}
    sys.path.append(str(build / "python"))
    for name, (make, sizes, smaller) in jobs.items():
        if not wanted(case := f"model, {name}") or not (build / "kerntab-net").exists():
            continue
        kt = importlib.import_module("kerntab")
        trace = make(kt, *sizes)
        for _ in range(3):
            start = time.monotonic()
            program, inputs, _ = traced = trace()
            rounds = program.rounds()
            yield f"{case}, tracing and lowering", "kerntab", {"value": 1000 * (time.monotonic() - start), "unit": "ms"}
        yield f"{case}, rounds", "kerntab", {"value": rounds, "unit": "rounds"}
        if smaller:
            yield f"{case}, rounds", "smaller", {"value": make(kt, *smaller)()[0].rounds(), "unit": "rounds"}
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(build / "kerntab", Path(folder))
            program.save(bench.folder / "p.moose")
            for key, array in inputs.items():
                np.save(bench.folder / f"{key}.npy", array.astype(program.inputs[key].dtype))
            for _ in range(3):
                outcome = bench.best(bench.folder / "p.moose", [f"--input={key}={folder}/{key}.npy" for key in inputs], 1)
                yield case, "command line", seconds(outcome.run)
                yield case, "Python", seconds(from_python(traced, bench.folder / "peers.txt"))
            yield f"{case}, bytes", "kerntab", in_bytes(outcome.bytes)
