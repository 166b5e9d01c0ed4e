#!/usr/bin/env bash
# Installs what is missing, builds, and serves. Arguments go to `combatd serve`.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
# shellcheck source=deploy/packages.sh
. "$root/deploy/packages.sh"

(cd "$root" && build_program curl jq)
exec "$root/build/combatd" serve "$@"
