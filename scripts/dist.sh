#!/bin/sh
# Writes an archive to dist/ for each OS/ARCH given: the last commit's source, with chitin and outpost-server in bin/.
set -eu
version=$(git describe --tags --always)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git archive --prefix=source/ HEAD | tar -x -C "$work"
mkdir -p dist

for platform; do
	os=${platform%/*} arch=${platform#*/} suffix= format=tar.gz
	[ "$os" != windows ] || suffix=.exe format=zip
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch go -C "$work/source" build -trimpath -ldflags="-s -X main.version=$version" -o "$work/bin/" \
		./cmd/chitin ./examples/outpost/cmd/outpost-server
	archive=dist/chitin-$version-$os-$arch.$format
	git archive -o "$archive" --prefix=chitin/bin/ --add-file="$work/bin/chitin$suffix" \
		--add-file="$work/bin/outpost-server$suffix" --prefix=chitin/ HEAD
	echo "$archive"
done
