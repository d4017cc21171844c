#!/bin/sh
# Lists the packages that do not depend on SDL2 or OpenGL. With -test, nor do their tests.
set -eu
listing=$(CGO_ENABLED=1 go list "$@" -f '{{if not .ForTest}}{{.ImportPath}} {{join .Deps " "}}{{end}}' ./...)
echo "$listing" | awk '
	{ sub(/\.test$/, "", $1); packages[$1] }
	/ github\.com\/(veandco\/go-sdl2|go-gl\/gl)\// { graphical[$1] }
	END { for (p in packages) if (p != "" && !(p in graphical)) print p }' | sort
