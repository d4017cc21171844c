package host

import (
	"cmp"
	"runtime/debug"
)

// FullVersion returns Version, or else that of the program's module. Go takes that from version control.
func (g Game) FullVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		return cmp.Or(g.Version, info.Main.Version, "devel")
	}
	return cmp.Or(g.Version, "devel")
}
