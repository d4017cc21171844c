package stored

import (
	"errors"
	"fmt"
	"os"
)

// ReadFile reads an ordinary file of at most limit bytes. Its errors leave out the path.
func ReadFile(path string, limit int64) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, errors.Unwrap(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not an ordinary file")
	case info.Size() > limit:
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", limit>>20)
	}
	return os.ReadFile(path)
}
