"""Starts parties as processes on loopback."""

import re
import socket
import subprocess
import threading

from support.harness import PROGRAM, ROOT, Case

ROLES = ("alice", "bob", "carole")


def free_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [one.getsockname()[1] for one in sockets]
    for one in sockets:
        one.close()
    return ports


class Relay:
    """Stands before a party's port, and keeps what passes. `on_bytes` is told how much has."""

    def __init__(self, port, on_bytes=lambda count: None):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.seen = bytearray()
        self.on_bytes = on_bytes
        threading.Thread(target=self.serve, args=(port,), daemon=True).start()

    def serve(self, port):
        while True:
            caller, _ = self.listener.accept()
            try:
                callee = socket.create_connection(("127.0.0.1", port))
            except OSError:
                caller.close()
                continue
            for ends in (caller, callee), (callee, caller):
                threading.Thread(target=self.copy, args=ends, daemon=True).start()

    def copy(self, source, sink):
        try:
            while data := source.recv(1 << 16):
                self.seen += data
                self.on_bytes(len(self.seen))
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
        except OSError:
            sink.close()


class Parties(Case):
    def set_roles(self, roles):
        self.ports = dict(zip(roles, free_ports(len(roles))))
        self.write_peers()
        self.command(ROOT / "examples/secure/make_certificates.sh", ".", *roles)

    def write_peers(self, **other_ports):
        self.write("peers.txt", "".join(f"{role} 127.0.0.1:{port}\n" for role, port in {**self.ports, **other_ports}.items()))

    def start(self, role, *options, program="p.moose", stderr=subprocess.PIPE):
        command = [PROGRAM, "run", program, "--role", role, "--peers", "peers.txt", "--out", f"out_{role}", "--stats", *options]
        party = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=stderr, text=True)
        party.role = role
        self.addCleanup(lambda: (party.kill(), party.communicate()))
        return party

    def finish(self, parties):
        """(messages, bytes) by (sender, receiver)."""
        sent = {}
        for party in parties:
            said = party.communicate(timeout=120)[1] or ""
            self.assertEqual(party.returncode, 0, said)
            for sender, messages, size, receiver in re.findall(r"(\S+) sent (\d+) values, (\d+) bytes, to (\S+)", said):
                sent[sender, receiver] = int(messages), int(size)
        return sent

    def run_all(self, text, *options):
        self.write("p.moose", text)
        return self.finish([self.start(role, *options) for role in self.ports])

    def all_fail(self, parties, pattern):
        for party in parties:
            printed, said = party.communicate(timeout=60)
            self.assertEqual((party.returncode, printed), (1, ""), said)
            self.assertRegex(said, pattern)
            self.assertFalse((self.folder / f"out_{party.role}").exists())
