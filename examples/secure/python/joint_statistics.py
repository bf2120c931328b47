"""usage: joint_statistics.py ROLE PEERS. alice has people's ages, and bob has their incomes."""

# [statistics]
import sys

import kerntab as kt
import numpy as np

p = kt.Program(parties=("alice", "bob", "carole"))
age = p.input("age", owner="alice", shape=(1000,), bound=120)
income = p.input("income", owner="bob", shape=(1000,), bound=1000)  # In thousands.

together = np.mean((age - age.mean()) * (income - income.mean()))
p.output("correlation", together / (age.std() * income.std()), to="carole")
p.output("median income", np.median(income), to="carole")
p.output("old and poor", np.sum((age > 60) & (income < 50)), to="carole")

role, peers = sys.argv[1:]
with p.connect(role, peers=peers) as party:
    random = np.random.default_rng(1)  # Each owner would read a file of its own.
    ages = random.uniform(18, 90, 1000)
    own = {"alice": {"age": ages}, "bob": {"income": ages + random.uniform(0, 50, 1000)}, "carole": {}}
    for name, result in party.run(own[role]).items():
        print(name, result)
# [statistics]
