#!/usr/bin/env bash
# Runs a command with CHITIN_TEST_POSTGRES set to a new PostgreSQL server on loopback, and removes that afterwards.
set -euo pipefail

bin=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
[[ -x $bin/initdb ]] || bin=$(dirname "$(command -v initdb)")
work=$(mktemp -d /tmp/chitin-postgres.XXXXXX) # where its user can reach it
owner=()
as_owner() { (cd "$work" && "${owner[@]}" "$@"); }
stop() {
	[[ ! -f $work/data/postmaster.pid ]] || as_owner "$bin/pg_ctl" stop --silent -D data -m immediate
	rm -rf "$work"
}
trap stop EXIT

password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "$password" >"$work/password"
if ((EUID == 0)); then # which PostgreSQL refuses to run as
	owner=(setpriv --reuid=postgres --regid=postgres --clear-groups)
	chown -R postgres "$work"
fi
as_owner "$bin/initdb" -D data -U chitin --pwfile=password --auth=scram-sha-256 --encoding=UTF8 --no-locale --no-sync >/dev/null

for attempt in 1 2 3 4 5; do # as a port may be taken
	port=$((20000 + RANDOM % 10000))
	if as_owner "$bin/pg_ctl" start --silent -D data -l log -o "-p $port -c listen_addresses=127.0.0.1 -c unix_socket_directories="; then
		break
	elif ((attempt == 5)); then
		cat "$work/log" >&2
		exit 1
	fi
done
CHITIN_TEST_POSTGRES="postgres://chitin:$password@127.0.0.1:$port/postgres?sslmode=disable" "$@"
