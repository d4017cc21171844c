package bsp

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestLaterPacksOverrideEarlierOnes(t *testing.T) {
	old := string(small(t))
	folder := fstest.MapFS{
		"a.pk3": {Data: pack(t, "maps/yard.bsp", old, "maps/hall.bsp", old, "notes.txt", "a")},
		"b.dpk": {Data: pack(t, `Maps\Yard.BSP`, strings.Replace(old, "Tiny", "Anew", 1))},
	}
	packs, err := OpenPacks(folder, "a.pk3", "b.dpk")
	check(t, err)
	check(t, fstest.TestFS(packs, "maps/yard.bsp", "maps/hall.bsp", "notes.txt"))
	if got := Maps(packs); !slices.Equal(got, []string{"hall", "yard"}) {
		t.Errorf("Maps = %q", got)
	}
	for name, want := range map[string]string{"YARD": "Anew", "hall": "Tiny", "maps/yard.bsp": "Anew"} {
		l, err := Load(packs, name)
		if check(t, err); l.Name() != want {
			t.Errorf("%s is %q, want %q", name, l.Name(), want)
		}
	}
	if _, err := Load(packs, "yrad"); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), `did you mean "yard"?`) {
		t.Errorf("a misspelt map: %v", err)
	}
	check(t, packs.Close())
}

// claiming returns an archive of maps that each hold content and state another size.
func claiming(t *testing.T, count int, size uint64, content []byte) []byte {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for i := range count {
		f, err := w.CreateRaw(&zip.FileHeader{Name: fmt.Sprintf("maps/%d.bsp", i), UncompressedSize64: size, CompressedSize64: uint64(len(content))})
		check(t, err)
		_, err = f.Write(content)
		check(t, err)
	}
	check(t, w.Close())
	return archive.Bytes()
}

func loadFromPack(archive []byte) error {
	packs, err := OpenPacks(fstest.MapFS{"a.pk3": {Data: archive}}, "a.pk3")
	if err != nil {
		return err
	}
	_, err = Load(packs, "0")
	return errors.Join(err, packs.Close())
}

func TestBadPacksAreRefused(t *testing.T) {
	good := pack(t, "maps/0.bsp", string(small(t)))
	check(t, loadFromPack(good))
	deep := slices.Repeat([]string{strings.Repeat("a/", 255) + "b", ""}, maxPathParts/256+1)
	for want, archive := range map[string][]byte{
		"a.pk3: the pack is cut short":          good[:len(good)/2],
		"the limit is 256 MiB":                  claiming(t, 1, MaxFileBytes+1, nil),
		"expands past the limit of 4 GiB":       claiming(t, 17, MaxFileBytes, nil),
		"maps/0.bsp: zip: not a valid zip file": claiming(t, 1, 10, small(t)),
		"limit of 524288 names":                 pack(t, deep...),
		"name has 600 bytes":                    pack(t, strings.Repeat("a/", 300), ""),
	} {
		if err := loadFromPack(archive); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzPack(f *testing.F) {
	f.Add(pack(f, "maps/0.bsp", string(small(f)), "a/b.txt", "text"))
	f.Fuzz(func(t *testing.T, archive []byte) {
		if err := loadFromPack(archive); err == nil && !bytes.Contains(archive, []byte("PK")) {
			t.Error("a map came out of something that is no archive")
		}
	})
}
