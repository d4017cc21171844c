package bsp_test

import (
	"fmt"

	"github.com/chitin-ecs/chitin/level/bsp"
)

var folder = bsp.SampleFolder()

func Example() {
	// folder is any fs.FS, such as os.DirFS("baseoa").
	packs, err := bsp.OpenPacks(folder, "maps.pk3", "patch.pk3")
	if err != nil {
		fmt.Println(err)
		return
	}
	defer func() { _ = packs.Close() }()

	for _, name := range bsp.Maps(packs) {
		l, err := bsp.Load(packs, name)
		if err != nil {
			fmt.Println(err)
			return
		}
		start := l.Entities()[0]
		fmt.Println(name, l.Gravity(), start.Class, start.Position)
	}
	// Output: tiny 600 info_player_deathmatch [-100 0 30]
}
