"""Decrypt, beside the AES-GCM of OpenSSL's command."""

import subprocess
import unittest

import numpy as np

from programs import ROLES, SECRET, Program, take_results
from support.harness import DATA, PROGRAM, Case, needs_data

KEY = bytes(range(100, 116))
KEY_BITS = np.unpackbits(np.frombuffer(KEY, np.uint8))
RESULT = "Tensor<Fixed128(24, 40)>"


def encrypted(numbers):
    """GCM encrypts as CTR does from the counter 2."""
    random = np.random.default_rng(3)
    columns = []
    for number in numbers.flat:
        nonce, plain = random.bytes(12), int(number * 2**40).to_bytes(16, "big", signed=True)
        block = subprocess.run(["openssl", "enc", "-aes-128-ctr", "-K", KEY.hex(), "-iv", nonce.hex() + "00000002"], input=plain, capture_output=True, check=True).stdout
        columns.append(np.unpackbits(np.frombuffer(nonce + block, np.uint8)))
    return np.array(columns).T.reshape(224, *numbers.shape)


def key_shares(name):
    first, second = np.random.default_rng(4).integers(0, 2, (2, 128))
    shares = [first, second, KEY_BITS ^ first ^ second]
    return {f"{name}/{role}/share{j % 3}": shares[j % 3] for party, role in enumerate(ROLES) for j in (party, party + 1)}


class Decrypt(Case):
    def test_every_row(self):
        numbers = np.array([[1.5, -2.25, 0], [2.0**24 - 1, -(2.0**24), 2.0**-40]])
        blocks = encrypted(numbers)
        program = Program()
        program.inputs |= key_shares("k")
        shared = {type: program.op('Input{arg_name = "k"}', [], type, SECRET) for type in ("ReplicatedAesKey", "AesKey")}
        host_key = program.input(KEY_BITS, "HostAesKey")
        data = {type: program.input(blocks, type, "bob") for type in ("HostFixed128AesTensor", "Fixed128AesTensor", "AesTensor")}
        results, told = [], "Decrypt{integral_precision = 24, fractional_precision = 40}"
        for place, key, logical_key, inside in (
            ("Host(bob)", program.op("Reveal", [shared["ReplicatedAesKey"]], "HostAesKey", "Host(bob)"), program.input(KEY_BITS, "AesKey"), "HostFixed128Tensor"),
            (SECRET, program.op("Share", [host_key], "ReplicatedAesKey", SECRET), shared["AesKey"], "ReplicatedFixed128Tensor"),
        ):
            plain = program.op(told, [key, data["HostFixed128AesTensor"]], inside, place)
            results.append(plain if place != SECRET else program.op("Reveal", [plain], "HostFixed128Tensor"))
            logical = program.op("Reveal", [program.op(told, [key, data["Fixed128AesTensor"]], "Fixed128Tensor", place)], "Fixed128Tensor")
            results.append(program.op("FixedpointDecode", [logical], "Float64Tensor"))
            results += [program.op("Decrypt", [one, data["AesTensor"]], RESULT, place) for one in (key, logical_key)]
        names = [program.output(one) for one in results]
        for lowered in False, True:
            got = program.run(PROGRAM, self.folder, lowered)
            for name in names:
                np.testing.assert_array_equal(got[name], numbers)

    def test_the_precision_is_that_of_the_signature_or_is_asked_for(self):
        program = Program()
        operands = [program.input(KEY_BITS, "AesKey"), program.input(encrypted(np.array([1.5])), "AesTensor")]
        name = program.output(program.op("Decrypt", operands, "Tensor<Fixed128(26, 38)>", SECRET))
        self.assertEqual(program.run(PROGRAM, self.folder)[name].tolist(), [6.0])
        program.op("Decrypt", operands, "Tensor", SECRET)
        self.assertIn("must be told how its numbers were encoded", self.refused("run", "p.moose", *program.write(self.folder)))

    def test_a_key_or_a_block_of_the_wrong_size(self):
        for place in "Host(alice)", SECRET:
            for key, blocks, message in (KEY_BITS[:127], np.zeros((224, 1)), "128"), (KEY_BITS, np.zeros((225, 1)), "must have 224 entries"):
                program = Program()
                program.output(program.op("Decrypt", [program.input(key, "AesKey"), program.input(blocks, "AesTensor")], RESULT, place))
                self.assertIn(message, self.refused("run", "p.moose", *program.write(self.folder)))


class Reference(Case):
    def test_the_regression_of_moose(self):
        needs_data()
        rows = np.array([[1.0, -2.0, 0.5, 3.0], [0.25, 0, -7.5, 1.0]])
        program = Program()
        program.inputs = {"aes_data": encrypted(rows)} | key_shares("aes_key")
        source = DATA / "logical-programs/aes-linear-regression.moose"
        self.kerntab("run", source, *program.write(self.folder), "--out", "out")
        weights = np.array([0.3655115067958832, 18.818185806274414, 59.83378601074219, 51.33037185668945, 99.85546875])
        np.testing.assert_allclose(take_results(self.folder / "out")["output_0"][:, 0], weights[0] + rows @ weights[1:], atol=1e-9)
        self.assertRegex(self.kerntab("check", source), r"^\S+ cast_2 reveals a secret to bob\n.*reveals: 1\n$")


unittest.main()
