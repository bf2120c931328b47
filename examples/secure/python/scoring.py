"""usage: scoring.py ROLE PEERS. bob's model scores alice's rows, and only alice learns the classes."""

import sys

import kerntab as kt
from onnx import TensorProto, helper


def exported(weights):
    """A logistic regression on two features, as scikit-learn exports one."""
    node = helper.make_node("LinearClassifier", ["rows"], ["label", "chances"], domain="ai.onnx.ml", classlabels_ints=[0, 1], coefficients=weights, post_transform="LOGISTIC")
    rows, label = helper.make_tensor_value_info("rows", TensorProto.FLOAT, [None, 2]), helper.make_tensor_value_info("label", TensorProto.INT64, [None])
    return helper.make_model(helper.make_graph([node], "model", [rows], [label]), opset_imports=[helper.make_opsetid("ai.onnx.ml", 1)])


role, peers = sys.argv[1:]
# A program depends only on a model's structure, so the others load one with any weights.
model = exported([-1.5, 2.0, 1.5, -2.0] if role == "bob" else [0.0] * 4)

# [scoring]
program, weights = kt.onnx.load(model, model_owner="bob", data_owner="alice", batch=3)
with program.connect(role, peers=peers) as party:
    if role == "alice":
        print(party.run(rows=[[0, 1], [2, 1], [0, -1]])["label"])
    else:
        party.run(weights if role == "bob" else {})
# [scoring]
