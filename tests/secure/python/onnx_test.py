"""ONNX's own node tests on secrets, and exported models beside a plain evaluation."""

import sys
import unittest
import warnings
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

from support.harness import BUILD, DATA, needs_data

sys.path.insert(0, str(BUILD / "python"))
import kerntab as kt  # noqa: E402

NODE_TESTS = Path("/usr/share/libonnx-testdata/data/node")


def tensors(folder, kind):
    return [numpy_helper.to_array(onnx.load_tensor(str(path))) for path in sorted(folder.glob(f"test_data_set_0/{kind}_*.pb"))]


def model_of(nodes, shape, opset=13, **stored):
    described = [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape) for name in ("x", "y")]
    graph = helper.make_graph(nodes, "g", described[:1], described[1:], [numpy_helper.from_array(one, name) for name, one in stored.items()])
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset), helper.make_opsetid("ai.onnx.ml", 1)])


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def softmax(x):
    return np.exp(x) / np.exp(x).sum(-1, keepdims=True)


def walked(a, row, prefix, width):
    """One row through each tree, a node at a time."""
    sums, nodes = np.zeros(width), {key: i for i, key in enumerate(zip(a["nodes_treeids"], a["nodes_nodeids"]))}
    for tree in set(a["nodes_treeids"]):
        i = nodes[tree, 0]
        while a["nodes_modes"][i] != b"LEAF":
            x, limit = row[a["nodes_featureids"][i]], a["nodes_values"][i]
            i = nodes[tree, a["nodes_truenodeids" if {b"BRANCH_LEQ": x <= limit, b"BRANCH_LT": x < limit}[a["nodes_modes"][i]] else "nodes_falsenodeids"][i]]
        for *key, column, weight in zip(*(a[f"{prefix}_{part}"] for part in ("treeids", "nodeids", "ids", "weights"))):
            sums[column] += weight * (key == [tree, a["nodes_nodeids"][i]])
    return sums + a.get("base_values", 0)


def plainly(model, x):
    """The last output, which has the scores."""
    known = {one.name: numpy_helper.to_array(one) for one in model.graph.initializer} | {model.graph.input[0].name: x}
    for node in model.graph.node:
        a, v = {one.name: helper.get_attribute_value(one) for one in node.attribute}, [known.get(name) for name in node.input]
        if node.op_type.startswith("Linear"):
            made = v[0] @ np.reshape(a["coefficients"], (-1, x.shape[1])).T + a["intercepts"]
        elif node.op_type.startswith("Tree"):
            prefix = "class" if "class_ids" in a else "target"
            made = np.array([walked(a, row, prefix, max(a[f"{prefix}_ids"]) + 1) for row in v[0]])
        elif node.op_type in ("Cast", "ZipMap", "Normalizer", "ArgMax", "ArrayFeatureExtractor", "Reshape"):
            made = v[0]
        elif node.op_type == "Gemm":
            made = v[0] @ v[1].T + v[2]
        else:
            made = {"MatMul": np.matmul, "Add": np.add, "Sub": np.subtract, "Sigmoid": sigmoid, "Softmax": softmax, "Concat": lambda *parts: np.hstack(parts)}[node.op_type](*v)
        after = a.get("post_transform")
        known[node.output[-1]] = softmax(made) if after == b"SOFTMAX" else sigmoid(np.hstack([-made, made])) if after == b"LOGISTIC" else made
    return known[model.graph.output[-1].name]


class Onnx(unittest.TestCase):
    @unittest.skipUnless(NODE_TESTS.exists(), "ONNX's tests are absent")
    def test_each_node_test_is_right_or_refused(self):
        right = 0
        for folder in sorted(NODE_TESTS.iterdir()):
            model = onnx.load(str(folder / "model.onnx"))
            with self.subTest(folder.name), warnings.catch_warnings():
                warnings.simplefilter("ignore")
                try:
                    results = kt.onnx.Backend.prepare(model).run(tensors(folder, "input"))
                except (kt.onnx.Unsupported, kt.Error):
                    continue
                for got, expected in zip(results, tensors(folder, "output"), strict=True):
                    self.assertEqual((got.shape, got.dtype), (expected.shape, expected.dtype))
                    np.testing.assert_allclose(got, expected, rtol=1e-3, atol=1e-7)
                right += len(model.graph.node) == 1
        print(f"{right} tests of one node are right")
        self.assertGreaterEqual(right, 500)

    def test_exported_models(self):
        needs_data()
        for path in (DATA / "models").glob("*.onnx"):
            with self.subTest(path.name):
                model = onnx.load(str(path))
                program, weights = kt.onnx.load(path, batch=12)
                name = model.graph.input[0].name
                x = np.random.default_rng(1).normal(1, 2, program.inputs[name].shape).astype(np.float32)
                results, expected = list(program.run(weights, **{name: x}).values()), plainly(model, x)
                np.testing.assert_allclose(results[-1], expected, rtol=1e-3, atol=1e-3)
                if len(results) == 2:
                    np.testing.assert_allclose(expected[np.arange(len(x)), results[0]], expected.max(1), atol=1e-6)

    def test_weights_are_no_part_of_the_program(self):
        nodes = [helper.make_node("Constant", [], ["c"], value_float=0.8125), helper.make_node("Gemm", ["x", "w", "c"], ["y"])]
        program, weights = kt.onnx.load(model_of(nodes, [1, 1], w=np.float32([[0.4375]])))
        self.assertNotRegex(program.text(), "4375|8125")
        self.assertEqual({program.inputs[name].owner for name in weights}, {"bob"})
        self.assertEqual(program.run(weights, x=[[2]])["y"], 1.6875)

    def test_a_constant_may_be_a_list(self):
        nodes = [helper.make_node("Constant", [], ["c"], value_floats=[1.0, 2.0]), helper.make_node("Constant", [], ["axes"], value_ints=[0, 1])]
        nodes += [helper.make_node("Mul", ["x", "c"], ["p"]), helper.make_node("ReduceSum", ["p", "axes"], ["y"])]
        program, weights = kt.onnx.load(model_of(nodes, [2, 2], 13))
        self.assertEqual(program.run(weights, x=[[1, 2], [3, 4]])["y"].tolist(), [[16]])

    def test_integer_weights_are_secret_too(self):
        nodes = [helper.make_node("Cast", ["w"], ["f"], to=onnx.TensorProto.FLOAT), helper.make_node("MatMul", ["x", "f"], ["y"])]
        programs = [kt.onnx.load(model_of(nodes, [1, 1], 22, w=np.int8([[one]]))) for one in (-93, 55)]
        self.assertEqual(*(program.text() for program, _ in programs))
        self.assertEqual([program.run(weights, x=[[2]])["y"] for program, weights in programs], [-186, 110])

    def test_a_missing_value_takes_the_branch_that_the_tree_names(self):
        for goes_left, expected in (0, [10, 20, 20]), (1, [10, 20, 10]):
            stump = helper.make_node("TreeEnsembleRegressor", ["x"], ["y"], domain="ai.onnx.ml", n_targets=1, nodes_treeids=[0, 0, 0], nodes_nodeids=[0, 1, 2],
                                     nodes_modes=["BRANCH_LEQ", "LEAF", "LEAF"], nodes_featureids=[0, 0, 0], nodes_values=[5.0, 0.0, 0.0], nodes_truenodeids=[1, 0, 0],
                                     nodes_falsenodeids=[2, 0, 0], nodes_missing_value_tracks_true=[goes_left, 0, 0], target_treeids=[0, 0], target_nodeids=[1, 2],
                                     target_ids=[0, 0], target_weights=[10.0, 20.0])  # fmt: skip
            program, weights = kt.onnx.load(model_of([stump], [3, 1]))
            np.testing.assert_allclose(program.run(weights, x=[[3], [7], [np.nan]])["y"].ravel(), expected)

    def test_a_slope_of_opset_6_is_for_each_channel(self):
        program, weights = kt.onnx.load(model_of([helper.make_node("PRelu", ["x", "slope"], ["y"])], [1, 2, 2], 6, slope=np.float32([1, 2])))
        np.testing.assert_allclose(program.run(weights, x=-np.ones((1, 2, 2)))["y"], [[[-1, -1], [-2, -2]]])

    def test_a_small_file_cannot_ask_for_a_huge_tensor(self):
        model = model_of([helper.make_node("Tile", ["x", "times"], ["y"])], [1], times=np.array([2**40]))
        self.assertRaisesRegex(kt.onnx.Unsupported, "Tile", kt.onnx.load, model)

    def test_softmax_follows_the_opset(self):
        x = np.arange(8).reshape(2, 2, 2) / 3
        for opset, expected in (11, softmax(x.reshape(2, 4)).reshape(x.shape)), (13, softmax(x)):
            program, _ = kt.onnx.load(model_of([helper.make_node("Softmax", ["x"], ["y"])], x.shape, opset))
            np.testing.assert_allclose(program.run(x=x)["y"], expected, atol=1e-6)

    def test_every_fault_is_listed_at_loading(self):
        nodes = [helper.make_node("Det", ["x"], ["a"]), helper.make_node("Relu", ["x"], ["b"], slope=1), helper.make_node("Reshape", ["x", "x"], ["y"])]
        self.assertRaisesRegex(kt.onnx.Unsupported, "operator Det\n.*attribute slope of Relu\n.*Reshape: the secret 'x' where a constant", kt.onnx.load, model_of(nodes, [2]))


unittest.main()
