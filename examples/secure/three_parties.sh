#!/usr/bin/env bash
# usage: three_parties.sh KERNTAB
# Runs secret_column.moose as three processes on loopback, under mutual TLS.
set -euo pipefail
kerntab=$(realpath "$1")
examples=$(realpath "$(dirname "$0")")
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

"$examples/make_certificates.sh" . alice bob carole
port=$((20000 + RANDOM % 10000))
printf '%s 127.0.0.1:%s\n' alice $port bob $((port + 1)) carole $((port + 2)) >peers.txt

echo "alice has"
"$kerntab" run /dev/stdin --out . <<'EOF'
m = Constant{value = HostFloat64Tensor([[1.0, 2.0], [3.0, 4.5], [5.0, -6.0]])}: () -> HostFloat64Tensor () @Host(alice)
x = Output: (HostFloat64Tensor) -> HostFloat64Tensor (m) @Host(alice)
EOF

pids=()
for role in alice bob carole; do
  "$kerntab" run "$examples/secret_column.moose" --role $role --peers peers.txt --input x=x.npy \
    --run-id "$folder" --timeout 20 --stats >$role.log 2>&1 &
  pids+=($!)
done
status=0
for pid in "${pids[@]}"; do wait "$pid" || status=1; done
echo
cat alice.log carole.log bob.log
exit $status
