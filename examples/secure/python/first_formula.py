"""The README's example. One process plays all three parties."""

# [formula]
import kerntab as kt
import numpy as np

p = kt.Program(parties=("alice", "bob", "carole"))
p.output("spread", np.std(p.input("salaries", owner="alice", shape=2)), to="carole")
print(p.run(salaries=[50_000, 51_000])["spread"].round(3))  # 500.0
# [formula]
