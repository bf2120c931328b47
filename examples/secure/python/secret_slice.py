"""Shares a NumPy array among three parties, slices it, and reveals the slice."""

# [slice]
import kerntab_secrets as kt
import numpy as np

session = kt.Session()
alice, bob = kt.HostPlacement("alice"), kt.HostPlacement("bob")
parties = kt.ReplicatedPlacement("alice", "bob", "carole")

secret = kt.share(session, parties, kt.HostRing64Tensor(alice, np.arange(20).reshape(5, 4)))
print(kt.reveal(session, bob, secret[1:4, ::-2]).numpy())
# [slice]
