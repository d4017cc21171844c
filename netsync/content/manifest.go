package content

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"unicode"

	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// Hash is the SHA-256 of a file. That of a bundle is of its manifest, which lists each file's hash, size and name.
type Hash [sha256.Size]byte

func (h Hash) String() string { return hex.EncodeToString(h[:]) }

// parseHash takes only what [Hash.String] gives.
func parseHash(text string) (h Hash, ok bool) {
	bytes, _ := hex.DecodeString(text) // a mistake shows in the comparison
	copy(h[:], bytes)
	return h, h.String() == text
}

// identity is all that tells one file's bytes from another's.
type identity struct {
	hash Hash
	size int
}

func identify(data []byte) identity { return identity{sha256.Sum256(data), len(data)} }

type entry struct {
	identity
	name string
}

// manifest lists a bundle's files, in the order of their names.
type manifest []entry

const manifestHeader = "chitin bundle 1\n"

func (m manifest) encode() []byte {
	text := []byte(manifestHeader)
	for _, e := range m {
		text = fmt.Appendf(text, "%s %d %s\n", e.hash, e.size, e.name)
	}
	return text
}

func decodeManifest(data []byte) (manifest, error) {
	malformed := errors.New("its manifest is malformed")
	var m manifest
	for line := range strings.Lines(strings.TrimPrefix(string(data), manifestHeader)) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3)
		if len(fields) < 3 || len(m) > MaxFiles {
			return nil, malformed
		}
		hash, _ := parseHash(fields[0]) // mistakes show when it is encoded again
		size, _ := strconv.ParseUint(fields[1], 10, 31)
		m = append(m, entry{identity{hash, int(size)}, fields[2]})
	}
	if string(m.encode()) != string(data) {
		return nil, malformed
	}
	return m, m.check()
}

func (m manifest) bytes() (total int64) {
	for _, e := range m {
		total += int64(e.size)
	}
	return total
}

func (m manifest) check() error {
	if len(m) > MaxFiles || m.bytes() > MaxBytes {
		return fmt.Errorf("it has %d files and %d bytes, and the limits are %d and %d", len(m), m.bytes(), MaxFiles, MaxBytes)
	}
	isFile := map[string]bool{}
	for i, e := range m {
		if err := checkName(e.name); err != nil {
			return err
		}
		if e.size == 0 && e.identity != identify(nil) {
			return fmt.Errorf("%q is empty, and has another hash", e.name)
		}
		if i > 0 && e.name <= m[i-1].name {
			return fmt.Errorf("%q is out of order", e.name)
		}
		for end, r := range e.name {
			if r == '/' && isFile[e.name[:end]] {
				return fmt.Errorf("%q is both a file and a folder", e.name[:end])
			}
		}
		isFile[e.name] = true
	}
	if size := len(m.encode()); size > packet.MaxManifestBytes {
		return fmt.Errorf("its list of files takes %d bytes, and the limit is %d", size, packet.MaxManifestBytes)
	}
	return nil
}

func checkName(name string) error {
	if len(name) > MaxNameBytes {
		return fmt.Errorf("the name %.40q has %d bytes, and the limit is %d", name, len(name), MaxNameBytes)
	}
	if name == "." || !fs.ValidPath(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Errorf("%q is not a name such as maps/harbour.yaml", name)
	}
	return nil
}
