#!/usr/bin/env bash
# Runs PostgreSQL, three nodes and HAProxy on loopback until interrupted. Arguments go to each `combatd serve`.
# CLUSTER_PORT (8080) is the balancer's, and the next five are taken too. CLUSTER_DATA keeps the data, keys and logs.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
# shellcheck source=deploy/packages.sh
. "$root/deploy/packages.sh"
port=${CLUSTER_PORT:-8080}
# Not in the checkout, which the postgres user may be unable to reach.
data=${CLUSTER_DATA:-/var/tmp/combatd-cluster-$(id -u)}
program=${COMBATD_PROGRAM:-$root/build/combatd}

if [ -z "${COMBATD_PROGRAM:-}" ]; then (cd "$root" && build_program "${CLUSTER_PACKAGES[@]}"); fi
mkdir -p "$data"
if [ ! -O "$data" ] || [ -L "$data" ]; then
  echo "$data belongs to another user; set CLUSTER_DATA" >&2
  exit 1
fi
chmod 711 "$data"
umask 077
for key in api-key secret; do [ -f "$data/$key" ] || openssl rand -hex 32 >"$data/$key"; done
[ -f "$data/tls.pem" ] || openssl req -x509 -newkey rsa:2048 -nodes -days 3650 -subj /CN=localhost \
  -addext subjectAltName=DNS:localhost,IP:127.0.0.1 -keyout "$data/tls.pem" -out "$data/tls.pem" 2>/dev/null
export COMBATD_API_KEY=${COMBATD_API_KEY:-$(cat "$data/api-key")} COMBATD_SECRET=${COMBATD_SECRET:-$(cat "$data/secret")}

# Nodes hand their matches back before the database goes.
stop() {
  trap - EXIT
  if [ ${#services[@]} -gt 0 ]; then
    kill "${services[@]}" 2>/dev/null || true
    wait "${services[@]}" || true
  fi
  kill -INT "$database" 2>/dev/null || true
  wait
}
services=()
setsid "$root/deploy/postgres.sh" "$data/postgres" $((port + 5)) >"$data/postgres.log" 2>&1 &
database=$!
trap stop EXIT
trap 'exit 0' INT TERM

wait_for() {
  for _ in $(seq 300); do
    "$@" && return
    sleep 0.1
  done
  echo "The cluster did not start; see the logs in $data" >&2
  exit 1
}
wait_for pg_isready -q -h 127.0.0.1 -p $((port + 5))

COMBATD_STORE="postgresql://combatd:$(cat "$data/postgres/password")@127.0.0.1:$((port + 5))/postgres"
export COMBATD_STORE
for node in 1 2 3; do
  address=127.0.0.1:$((port + 1 + node))
  export "COMBATD_NODE_$node=$address"
  "$program" serve --listen "$address" --advertise "$address" --data "$data/node$node" "$@" >"$data/node$node.log" 2>&1 &
  services+=($!)
done
for node in 1 2 3; do wait_for curl -sf -o /dev/null "http://127.0.0.1:$((port + 1 + node))/readyz"; done

COMBATD_PLAIN_BIND=127.0.0.1:$port COMBATD_BIND=127.0.0.1:$((port + 1)) COMBATD_CERTIFICATE=$data/tls.pem \
  PATH=$PATH:/usr/sbin haproxy -db -f "$root/deploy/haproxy.cfg" >"$data/haproxy.log" 2>&1 &
services+=($!)
wait_for curl -sf -o /dev/null "http://127.0.0.1:$port/readyz"

echo "Serving on http://127.0.0.1:$port and https://127.0.0.1:$((port + 1)). Keys and logs are in $data."
echo "The nodes' process ids are ${services[*]:0:3}; kill one, and its matches go on."
if [ -t 1 ]; then echo "Playground: http://127.0.0.1:$port/#key=$COMBATD_API_KEY"; fi
wait "$database"
