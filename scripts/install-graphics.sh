#!/bin/sh
# Installs what package render needs, if any of it is missing: a C compiler, pkg-config, SDL2 and OpenGL.
set -eu

has() { command -v "$1" >/dev/null 2>&1; }
ready() {
	libraries="sdl2 gl"
	[ "$(uname -s)" = Linux ] || libraries=sdl2
	has cc && has pkg-config && pkg-config --exists $libraries
}
ready && exit 0

as_root=true
if has apt-get; then
	install="apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends gcc libc6-dev pkg-config libsdl2-dev libgl-dev libgl1-mesa-dri"
elif has dnf; then
	install="dnf install -y gcc pkgconf-pkg-config 'pkgconfig(sdl2)' 'pkgconfig(gl)' mesa-dri-drivers"
elif has zypper; then
	install="zypper --non-interactive install gcc pkg-config 'pkgconfig(sdl2)' 'pkgconfig(gl)' Mesa-dri"
elif has pacman && [ "$(uname -s)" = Linux ]; then
	install="pacman -S --needed --noconfirm gcc pkgconf sdl2-compat mesa"
elif has brew; then
	install="brew install pkgconf sdl2" as_root=false
else
	echo "Outpost's client needs a C compiler, pkg-config, and the development packages of SDL2 and OpenGL." >&2
	echo "In MSYS2 the command is: pacman -S mingw-w64-ucrt-x86_64-gcc mingw-w64-ucrt-x86_64-pkgconf mingw-w64-ucrt-x86_64-SDL2" >&2
	exit 1
fi

sudo=
[ $as_root = false ] || [ "$(id -u)" = 0 ] || sudo=sudo
printf 'SDL2 or OpenGL is missing. Installing it%s:\n\t%s\n' "${sudo:+ with sudo}" "$install"
if ! $sudo sh -c "$install" || ! ready; then
	printf 'That failed. Run this as an administrator, and try again:\n\t%s\n' "$install" >&2
	exit 1
fi
echo "The first build of their Go bindings takes a few minutes."
