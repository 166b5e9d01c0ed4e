#!/usr/bin/env bash
# Installs and builds what the benchmarks need, and runs bench.js with these arguments. It needs two quiet cores.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=deploy/packages.sh
. deploy/packages.sh

need_node
build_program "${CLUSTER_PACKAGES[@]}"
build release --target load bench_engine bench_raid bench_packs
npm ci --prefix tests --silent
npm install --prefix tests/bench/peers --silent --no-package-lock
ulimit -n "$(ulimit -Hn)"
# Node would otherwise collect its garbage in mid-trial, perhaps on the server's core.
exec node --no-memory-reducer tests/bench/bench.js "$@"
