#!/bin/sh
# Lists the packages without graphics whose code or tests start goroutines, or use the pool of workers.
set -eu
module=$(go list -m)
for package in $(sh scripts/packages-without-graphics.sh -test); do
	if grep -qsE '^\s*go [a-z]|\.Go\(|internal/workers"|\.Parallel\(func' "./${package#"$module"/}"/*.go; then
		echo "$package"
	fi
done
