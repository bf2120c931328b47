"""Parties as separate processes. NumPy computes the answers."""

import os
import pty
import re
import shutil
import signal
import time
import unittest

import numpy as np

from net.loopback import ROLES, Parties, Relay
from support.harness import BUILD, PROGRAM, ROOT, needs_examples

COLUMN = (ROOT / "examples/secure/secret_column.moose").read_text()
X = ("--input", "x=x.npy")
SHARE = """x = Input{arg_name = "x"}: () -> HostRing64Tensor () @Host(alice)
s = Share: (HostRing64Tensor) -> ReplicatedRing64Tensor (x) @Replicated(alice, bob, carole)
"""


def on_shares(name, op, operand):
    return f"{name} = {op}: (ReplicatedRing64Tensor) -> ReplicatedRing64Tensor ({operand}) @Replicated(alice, bob, carole)\n"


def reveal(name, role="carole"):
    return (f"r = Reveal: (ReplicatedRing64Tensor) -> HostRing64Tensor ({name}) @Host({role})\n"
            f"y = Output: (HostRing64Tensor) -> HostRing64Tensor (r) @Host({role})\n")


class ThreeParties(Parties):
    def setUp(self):
        super().setUp()
        self.set_roles(ROLES)
        self.x = np.arange(4000, dtype=np.uint64).reshape(40, 100) + 0x4142434400000000
        np.save(self.folder / "x.npy", self.x)
        # alice has an output that is ready before any value moves.
        self.write("p.moose", SHARE + "early = Output: (HostRing64Tensor) -> HostRing64Tensor (x) @Host(alice)\n" + reveal("s", "bob"))

    def result(self, role="carole", name="y"):
        return np.load(self.folder / f"out_{role}/{name}.npy")

    def relay_to(self, role, *arguments):
        relay = Relay(self.ports[role], *arguments)
        self.write_peers(**{role: relay.port})
        return relay

    def start_behind_relay(self, *options):
        return [self.start(role, *X, "--listen", f"127.0.0.1:{self.ports[role]}", *options) for role in ROLES]


class Running(ThreeParties):
    def test_a_tag_used_twice_stops_every_party_before_the_run(self):
        self.write("p.moose", SHARE + reveal("s", "bob") + 'z = Output{tag = "y"}: (HostRing64Tensor) -> HostRing64Tensor (r) @Host(bob)\n'
                   + "early = Output: (HostRing64Tensor) -> HostRing64Tensor (x) @Host(alice)\n")
        parties = [self.start(role, *X) for role in ROLES]
        messages = [party.communicate()[1] for party in parties]
        self.assertEqual([party.returncode for party in parties], [1, 1, 1])
        self.assertIn("'y' names two results", messages[1])
        self.assertEqual(list(self.folder.glob("out_*/*")), [])

    def test_the_longest_timeout_and_a_slow_link(self):
        parties = [self.start(role, *X, "--timeout", "1e7", "--delay", "1", "--bandwidth", "100") for role in ROLES]
        for party in parties:
            self.assertRegex(party.communicate()[1], rf"{party.role} took 2 rounds and [\d.]+ ms, of which it waited [\d.]+ ms")
        np.testing.assert_array_equal(self.result("bob"), self.x)

    def test_a_peers_file_in_utf_16(self):
        self.write("wide", "alice 127.0.0.1:1\r\nbob 127.0.0.1:2\r\n".encode("utf-16"))
        self.assertIn("the role 'zed' is not listed", self.refused("run", "p.moose", "--role", "zed", "--peers", "wide"))

    def test_each_organisation_makes_its_own_key(self):
        recipe = re.search(r"```sh\n(openssl req.*?)```", (ROOT / "docs/secure/parties.md").read_text(), re.DOTALL)[1]
        for role in ROLES:
            self.command("bash", "-ec", recipe.replace("alice", role))
        self.write("ca.pem", "".join(self.read(f"{role}.pem") for role in ROLES))
        self.finish([self.start(role, *X) for role in ROLES])
        np.testing.assert_array_equal(self.result("bob"), self.x)
        for folder in self.folder.glob("out_*"):
            shutil.rmtree(folder)
        # Such a certificate vouches for nobody else.
        self.command("bash", "-ec", recipe.replace("alice", "bob").replace("-x509", "-x509 -CA alice.pem -CAkey alice.key"))
        self.start("bob", "--timeout", "20")
        self.all_fail([self.start(role, *X, "--timeout", "2") for role in ("alice", "carole")], "no connection with bob in 2 s")

    def test_a_peer_whose_certificate_could_vouch_for_others_is_refused(self):
        recipe = re.search(r"```sh\n(openssl req.*?)```", (ROOT / "docs/secure/parties.md").read_text(), re.DOTALL)[1]
        for role in ROLES:
            self.command("bash", "-ec", recipe.replace("alice", role).replace("CA:FALSE", "CA:TRUE" if role == "bob" else "CA:FALSE"))
        self.write("ca.pem", "".join(self.read(f"{role}.pem") for role in ROLES))
        self.all_fail([self.start("alice", *X, "--timeout", "2")], "the trusted certificate of bob is an authority")

    def test_the_documented_command(self):
        self.assertIn("(HostFloat64Tensor, for bob):\n[-6.   4.5  2. ]", self.command(ROOT / "examples/secure/three_parties.sh", PROGRAM).stdout)

    def test_parties_start_in_any_order_from_either_form_of_the_program(self):
        x = np.arange(12).reshape(4, 3) / 4
        np.save(self.folder / "x.npy", x)
        self.kerntab("lower", self.write("p.moose", COLUMN), "-o", "lowered.moose")
        for order in ROLES, ROLES[::-1]:
            parties = []
            for role in order:
                # Only alice opens her input.
                inputs = X if role == "alice" else ("--input", "x=absent.npy")
                parties.append(self.start(role, *inputs, program="lowered.moose" if role == "bob" else "p.moose"))
                time.sleep(0.3)
            self.finish(parties)
            np.testing.assert_array_equal(self.result("bob", "column"), x[::-1, 1])
            self.assertEqual([file.parent.name for file in self.folder.glob("out_*/*")], ["out_bob"])

    def test_indexing_and_slicing_send_nothing_and_a_reveal_only_its_slice(self):
        whole = self.run_all(SHARE + reveal("s"), *X)
        part = self.run_all(SHARE + on_shares("a", "Slice{slice = numpy[{step = -2}, {end = 3}]}", "s") + on_shares("b", "IndexAxis{axis = 0, index = 1}", "a") + reveal("b"), *X)
        np.testing.assert_array_equal(self.result(), self.x[::-2, :3][1])
        self.assertEqual({pair: sent[0] for pair, sent in whole.items()}, {pair: sent[0] for pair, sent in part.items()})
        saved = sum(sent[1] for sent in whole.values()) - sum(sent[1] for sent in part.values())
        self.assertAlmostEqual(saved, self.x.nbytes - 3 * 8, delta=4)  # The shape is shorter too.
        self.assertLess(part["alice", "carole"][1] + part["bob", "carole"][1], 400)

    def test_a_non_owner_never_receives_the_input_and_keys_are_fresh(self):
        captures = []
        for _ in range(2):
            relay = self.relay_to("bob")
            self.finish(self.start_behind_relay("--insecure-plaintext"))
            captures.append(bytes(relay.seen))
            np.testing.assert_array_equal(self.result("bob"), self.x)
        self.assertGreater(len(captures[0]), self.x.nbytes)
        self.assertNotIn(b"DCBA", captures[0])  # The high half of every element.
        shares = [capture[capture.index(b"\xc5\x7d\x00") :][3:67] for capture in captures]  # After the header of 32,000 bytes.
        self.assertNotEqual(*shares)

    def test_only_tls_hides_a_plain_value_from_the_network(self):
        self.write("p.moose", SHARE + "y = Output: (HostRing64Tensor) -> HostRing64Tensor (x) @Host(bob)")
        for options, visible in ((), False), (("--insecure-plaintext",), True):
            relay = self.relay_to("bob")
            self.finish(self.start_behind_relay(*options))
            self.assertEqual(self.x[0, :4].tobytes() in relay.seen, visible)

    def test_256_mb_get_through_with_progress_on_a_terminal(self):
        x = np.arange(32 << 20, dtype=np.uint64)
        np.save(self.folder / "x.npy", x)
        self.write("p.moose", SHARE + "y = Output: (HostRing64Tensor) -> HostRing64Tensor (x) @Host(bob)")
        screen, terminal = pty.openpty()
        sent = self.finish([self.start("bob", stderr=terminal), self.start("alice", *X), self.start("carole")])
        self.assertTrue(np.array_equal(self.result("bob"), x))
        self.assertEqual(sent["alice", "bob"][0], 1)
        self.assertIn(b"\rreceiving from alice: 12 of 268 MB", os.read(screen, 4096))

    @needs_examples
    def test_a_registry_of_ones_own(self):
        self.write("peers.txt", f"\ufeff# two will do\r\nalice = 127.0.0.1:{self.ports['alice']}\r\n\r\nbob,\t127.0.0.1:{self.ports['bob']}  # here")
        run = self.command("sh", "-c", '"$0" alice . >alice.log & "$0" bob . && wait $! && cat alice.log', BUILD / "examples/secure/party")
        self.assertEqual(run.stdout, "for bob\n0 to alice\n1 to bob\n")


class Failing(ThreeParties):
    def interrupt(self, role, how):
        """Signals a party in the middle of a transfer to bob."""
        np.save(self.folder / "x.npy", np.zeros(4 << 20, np.uint64))
        parties = []
        self.relay_to("bob", lambda count: count > 1e6 and parties[ROLES.index(role)].send_signal(how))
        parties += self.start_behind_relay("--timeout", "4")
        return [party for party in parties if party.role != role]

    def test_a_party_dies(self):
        self.all_fail(self.interrupt("bob", signal.SIGKILL), "the connection to bob was lost")

    def test_a_sender_stalls(self):
        """carole is waiting for bob, and must not blame him."""
        self.all_fail(self.interrupt("alice", signal.SIGSTOP), "alice has been silent for 4 s")

    def test_a_receiver_stalls(self):
        self.all_fail(self.interrupt("bob", signal.SIGSTOP), "bob has been silent for 4 s")

    def test_a_party_that_was_stopped_and_resumed_within_the_timeout_goes_on(self):
        np.save(self.folder / "x.npy", np.zeros(4 << 20, np.uint64))
        parties, once = [], iter([True])
        # Stopped processes are hung up on when the shell that ran the tests goes away.
        self.addCleanup(signal.signal, signal.SIGHUP, signal.signal(signal.SIGHUP, signal.SIG_IGN))

        def pause(count):
            if count > 1e6 and next(once, False):
                for party in parties:
                    party.send_signal(signal.SIGSTOP)
                time.sleep(3)
                for party in parties[::-1]:
                    party.send_signal(signal.SIGCONT)
                    time.sleep(0.3)

        self.relay_to("bob", pause)
        parties += self.start_behind_relay("--timeout", "16")
        self.finish(parties)

    def test_a_party_fails_by_itself(self):
        alice, *others = [self.start(role) for role in ROLES]
        self.all_fail([alice], "p.moose:1:5: .*the input 'x' was not given")
        self.all_fail(others, "alice stopped: it met an error of its own")

    def test_an_input_or_a_folder_that_cannot_be_used_stops_all_before_any_output(self):
        for options, message in (("--input", "x=absent.npy"), "absent.npy: cannot read"), (X, "out_alice: this is no folder"):
            others = [self.start(role) for role in ROLES[1:]]
            time.sleep(1)
            if options == X:
                self.write("out_alice", "")
            alice = self.start("alice", *options)
            self.assertIn(message, alice.communicate(timeout=60)[1])
            self.all_fail(others, r"^(\S+ )?alice stopped: it met an error of its own")

    def test_a_fault_in_a_revealed_result_stays_with_its_receiver(self):
        self.write("p.moose", SHARE + """r = Reveal: (ReplicatedRing64Tensor) -> HostRing64Tensor (s) @Host(bob)
            small = Expect{bound = 5}: (HostRing64Tensor) -> HostRing64Tensor (r) @Host(bob)
            key = Constant{value = "k"}: () -> HostString () @Host(bob)
            saved = Save: (HostString, HostRing64Tensor) -> HostUnit (key, small) @Host(bob)""")
        alice, bob, carole = [self.start(role, *X) for role in ROLES]
        self.all_fail([bob], "outside the stated bound")
        self.finish([alice, carole])

    def test_a_fault_stays_with_its_receiver_when_another_role_spells_the_keys(self):
        self.write("p.moose", SHARE + """r = Reveal: (ReplicatedRing64Tensor) -> HostRing64Tensor (s) @Host(bob)
            small = Expect{bound = 5}: (HostRing64Tensor) -> HostRing64Tensor (r) @Host(bob)
            key = Constant{value = "k"}: () -> HostString () @Host(alice)
            other = Constant{value = "x"}: () -> HostString () @Host(alice)
            query = Constant{value = ""}: () -> HostString () @Host(bob)
            saved = Save: (HostString, HostRing64Tensor) -> HostUnit (key, small) @Host(bob)
            loaded = Load: (HostString, HostString) -> HostRing64Tensor (other, query) @Host(bob)
            y = Output: (HostRing64Tensor) -> HostRing64Tensor (loaded) @Host(carole)""")
        alice, bob, carole = [self.start(role, *X) for role in ROLES]
        self.all_fail([bob], "outside the stated bound")
        self.finish([alice, carole])

    def test_parties_agree_on_what_runs_and_not_on_names(self):
        lowered = self.kerntab("lower", "p.moose")
        for old, new in ('tag = "y"', 'tag = "z"'), ("sync_key = 00", "sync_key = ff"), ("= Sub:", "= Add:"):
            self.assertIn(old, lowered)
            self.write("other.moose", lowered.replace(old, new, 1))
            self.all_fail([self.start(role, *X, program="other.moose" if role == "bob" else "p.moose") for role in ROLES], "the program of ")
        self.write("renamed.moose", re.sub(r"\b(s|send)_(\d)", r"other_\1_\2", lowered))
        self.finish([self.start(role, *X, program="renamed.moose" if role == "bob" else "p.moose") for role in ROLES])
        np.testing.assert_array_equal(self.result("bob"), self.x)

    def test_a_receivers_own_limit_is_not_told_to_the_others(self):
        alice, bob, carole = [self.start(role, *X, *["--max-tensor-bytes", "8"] * (role == "bob")) for role in ROLES]
        self.all_fail([bob], "cannot accept a value from alice: .* past the limit of 8")
        self.all_fail([alice, carole], "bob stopped: it could not accept a value from alice\n$")

    def test_another_program_or_run(self):
        self.write("other.moose", SHARE + reveal("s"))
        self.all_fail([self.start(role, *X, program="other.moose" if role == "bob" else "p.moose") for role in ROLES], "the program of (bob|.* is not that of bob)")
        self.all_fail([self.start(role, *X, "--run-id", "old" if role == "bob" else "new") for role in ROLES], "the run id of (bob|.* is not that of bob)")

    def bad_bob(self, *options):
        """bob both calls and is called, so both sides' checks are tried."""
        self.start("bob", *options, "--timeout", "20")
        parties = [self.start(role, *X, "--timeout", "3") for role in ("alice", "carole")]
        self.all_fail(parties, "no connection with bob in 3 s")

    def test_a_certificate_from_another_authority(self):
        self.command(ROOT / "examples/secure/make_certificates.sh", "rogue", "bob")
        shutil.copy(self.folder / "ca.pem", self.folder / "rogue")
        self.bad_bob("--tls", "rogue")

    def test_a_certificate_for_another_role(self):
        for suffix in ".pem", ".key":
            shutil.copy(self.folder / f"alice{suffix}", self.folder / f"bob{suffix}")
        self.start("bob", "--timeout", "20")
        self.all_fail([self.start("carole", "--timeout", "2")], r"no connection with bob in 2 s \(the certificate of the caller is not for bob\)")
        self.all_fail([self.start("alice", *X, "--timeout", "2")], r"no connection with bob in 2 s \(its certificate is for another role")

    def test_a_party_in_plaintext(self):
        self.bad_bob("--insecure-plaintext")

    def test_a_party_in_plaintext_is_told_the_likely_cause(self):
        self.start("bob", "--timeout", "20")
        self.all_fail([self.start("alice", *X, "--insecure-plaintext", "--timeout", "1")], "TLS")

    def test_bad_settings_are_refused_before_connecting(self):
        def refused(*options, code=1):
            return self.refused("run", "p.moose", "--role", "alice", *options, code=code)

        self.assertIn("--peers", refused(code=2))
        self.assertIn("--insecure-plaintext does without", refused("--peers", "peers.txt", "--tls", "absent"))
        self.assertIn("113347", refused("--peers", "peers.txt", "--listen", "127.0.0.1:113347"))
        self.command("openssl", "req", "-x509", "-nodes", "-newkey", "rsa:1024", "-subj", "/CN=alice", "-addext", "subjectAltName=DNS:alice", "-keyout", "alice.key", "-out", "alice.pem")
        self.assertIn("too short", refused("--peers", "peers.txt"))
        shutil.copy(self.folder / "bob.key", self.folder / "alice.key")
        self.assertIn("alice.key: this is not the key of alice.pem", refused("--peers", "peers.txt"))
        cases = {
            "alice 127.0.0.1": "t:1:7: '127.0.0.1' is not host:port",
            "\nalice 127.0.0.1:70000": "t:2:17: '70000' is not a whole number",
            "alice 127.0.0.1:1\nalice 127.0.0.1:2": "t:2:1: the role alice is listed twice",
            "bob 127.0.0.1:1": "t: the role 'alice' is not listed",
            "alice 127.0.0.1:1\nbob 127.0.0.1:2": "the role carole is not among the peers",
        }
        for text, message in cases.items():
            self.assertIn(message, refused("--peers", self.write("t", text), "--insecure-plaintext"))
        self.relay_to("alice")
        self.assertIn("alice cannot listen on", refused("--peers", "peers.txt", "--insecure-plaintext"))


unittest.main()
