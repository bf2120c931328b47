#!/usr/bin/env bash
# usage: run.sh KERNTAB
# Trains a network, and runs it on secret points and secret weights as three processes on loopback.
set -euo pipefail
kerntab=$(realpath "$1")
example=$(realpath "$(dirname "$0")")
python=${PYTHON:-/usr/bin/python3} # One that has NumPy.
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

"$python" "$example/train.py" .
"$example/../make_certificates.sh" . alice bob carole
port=$((20000 + RANDOM % 10000))
printf '%s 127.0.0.1:%s\n' alice $port bob $((port + 1)) carole $((port + 2)) >peers.txt

party() { "$kerntab" run "$example/network.moose" --peers peers.txt --timeout 20 --role "$@"; }
party carole &
carole=$!
party bob --input w1=w1.npy --input b1=b1.npy --input w2=w2.npy --input b2=b2.npy &
bob=$!
party alice --input x=x.npy --out . --stats
wait $carole
wait $bob
"$python" -c 'import numpy as np
same = np.load("predictions.npy") == np.load("expected.npy")
print(f"{same.sum()} of {same.size} secret predictions are those of NumPy")
raise SystemExit(not same.all())'
