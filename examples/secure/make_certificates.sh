#!/usr/bin/env bash
# usage: make_certificates.sh FOLDER ROLE...
# Makes an authority and a certificate for each role, valid for a day. The authority's key is thrown away.
set -euo pipefail
mkdir -p "$1"
cd "$1"
shift
for name in ca "$@"; do
  [[ ! -e $name.pem && ! -e $name.key ]] || { echo "$PWD has $name.pem or $name.key already" >&2; exit 1; }
done
umask 077
new=(openssl req -x509 -days 1 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256)
quietly() { local said; said=$("$@" 2>&1) || { echo "$said" >&2; return 1; }; }
quietly "${new[@]}" -subj "/CN=throwaway authority" -keyout ca.key -out ca.pem
trap 'rm ca.key' EXIT
for role; do
  quietly "${new[@]}" -subj "/CN=$role" -CA ca.pem -CAkey ca.key -keyout "$role.key" -out "$role.pem" \
    -addext "subjectAltName=DNS:$role" -addext basicConstraints=CA:FALSE
done
