#!/usr/bin/env bash
# Installs what is missing, builds, and serves. Arguments go to `combatd serve`.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
# shellcheck source=deploy/packages.sh
. "$root/deploy/packages.sh"

# These three are for the README's example.
(cd "$root" && build_program curl jq python3-websocket)
exec "$root/build/combatd" serve "$@"
