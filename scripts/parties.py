"""Runs a program as processes on loopback, under TLS."""

import re
import socket
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from programs import ROLES

ROOT = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Outcome:
    wall: float  # Seconds, with start-up.
    run: float  # Seconds from the greeting to the end, at the slowest party.
    rounds: int
    bytes: int  # Of all parties.
    printed: str


def prepare(folder: Path, roles: Sequence[str] = ROLES) -> None:
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in roles]
    (folder / "peers.txt").write_text("".join(f"{role} 127.0.0.1:{one.getsockname()[1]}\n" for role, one in zip(roles, listeners)))
    for one in listeners:
        one.close()
    subprocess.run([ROOT / "examples/secure/make_certificates.sh", folder, *roles], check=True)


def run_parties(kerntab: Path, folder: Path, program: Path, options: Sequence[str | Path] = ()) -> Outcome:
    """`folder` has been prepared."""
    common = [kerntab, "run", program, "--peers", folder / "peers.txt", "--stats", *options]
    start = time.monotonic()
    parties = [subprocess.Popen([*common, "--role", role], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) for role in ROLES]
    said = "".join(party.communicate()[0] for party in parties)
    wall = time.monotonic() - start
    if any(party.returncode for party in parties):
        raise RuntimeError(said[:3000])
    runs = re.findall(r"took (\d+) rounds and ([\d.]+) ms", said)
    sent = sum(int(size) for size in re.findall(r"values, (\d+) bytes", said))
    return Outcome(wall, max(float(ms) for _, ms in runs) / 1000, int(runs[0][0]), sent, said)
