#!/usr/bin/env bash
# postgres.sh FOLDER PORT: runs a PostgreSQL of its own on loopback, in the foreground, for trials and tests.
# It is then at postgresql://combatd:PASSWORD@127.0.0.1:PORT/postgres, with the password in FOLDER/password.
set -euo pipefail
folder=$(realpath -m "$1")
port=$2
programs=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)

install -d -m 700 "$folder"
[ -f "$folder/password" ] || openssl rand -hex 16 >"$folder/password"
# PostgreSQL refuses to run as root.
user=()
if [ "$(id -u)" = 0 ]; then
  chown -R postgres "$folder"
  user=(setpriv --reuid postgres --regid postgres --clear-groups)
fi
cd "$folder"
[ -f cluster/PG_VERSION ] || "${user[@]}" "$programs/initdb" --pgdata cluster --username combatd --pwfile password \
  --auth scram-sha-256 --no-locale --encoding UTF8 --no-sync >/dev/null
exec "${user[@]}" "$programs/postgres" -D cluster -h 127.0.0.1 -p "$port" -k ''
