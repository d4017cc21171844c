package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const private fs.FileMode = 0o600

// Create opens a new private file for a recording, and writes start to it.
//
// An earlier file is never overwritten: it moves to a free name in its folder, with the
// time of its last change before the extension. After an error it is back in its place.
// A symbolic link stays, and leads to the new file. A device, a pipe or an open
// descriptor, such as /dev/stdout, is written as it is.
func Create(path string, start []byte) (*os.File, error) {
	file, earlier, err := openNew(path)
	if err != nil {
		return nil, err
	}
	if _, err := file.Write(start); err != nil {
		return nil, errors.Join(err, abandon(file, earlier))
	}
	return file.File, nil
}

type newFile struct {
	*os.File
	created bool // unlike a device
}

// openNew also returns where an earlier file is now, if there was one.
func openNew(path string) (file newFile, earlier string, err error) {
	// This follows links under the system's own rules on whose may be followed.
	info, err := os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return newFile{}, "", err
	}
	if _, name := filepath.Split(path); name == "" {
		return newFile{}, "", fmt.Errorf("%q is not the name of a file", path)
	}
	target := followLinks(path)
	if err == nil && (!info.Mode().IsRegular() || isDescriptor(target)) {
		file.File, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err == nil && info.Mode().IsRegular() {
			_ = file.Chmod(private) // a shell made it, and it may be another user's
		}
		return file, "", err
	}
	for {
		file.File, err = os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, private)
		if err == nil {
			file.created = true
			return file, earlier, nil
		}
		if !errors.Is(err, fs.ErrExist) {
			return newFile{}, "", errors.Join(err, moveBack(earlier, target))
		}
		earlier, err = moveAside(target)
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // else another program has moved it
			return newFile{}, "", fmt.Errorf("the earlier file cannot be moved aside: %w", err)
		}
	}
}

// followLinks returns the name that a path leads to, where there may be no file yet.
func followLinks(path string) string {
	const mostLinks = 40 // as Linux follows
	for range mostLinks {
		dir, name := filepath.Split(path)
		dir, err := filepath.EvalSymlinks(dir + ".")
		if err != nil {
			return path
		}
		path = filepath.Join(dir, name)
		next, err := os.Readlink(path)
		if err != nil || isDescriptor(path) {
			return path
		}
		if !filepath.IsAbs(next) {
			next = dir + string(filepath.Separator) + next // Join would undo a ".." that follows a link
		}
		path = next
	}
	return path
}

func isDescriptor(path string) bool {
	dir := filepath.Dir(path)
	return dir == "/dev/fd" || strings.HasPrefix(dir, "/proc/") && filepath.Base(dir) == "fd"
}

func moveAside(path string) (string, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not an ordinary file", path)
	}
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension) + info.ModTime().UTC().Format(".20060102-150405")
	name := stem + extension
	err = moveToFreeName(path, name)
	for n := 2; errors.Is(err, fs.ErrExist); n++ {
		name = fmt.Sprintf("%s-%d%s", stem, n, extension)
		err = moveToFreeName(path, name)
	}
	if err != nil {
		return "", err
	}
	_ = os.Chmod(name, info.Mode().Perm()&private) // only its owner can
	return name, nil
}

// moveToFreeName claims the name first, since a rename replaces what is there.
func moveToFreeName(from, to string) error {
	claim, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, private)
	if err != nil {
		return err
	}
	err = claim.Close()
	if err == nil {
		err = retry(func() error { return os.Rename(from, to) }, isBusy)
	}
	if err != nil {
		return errors.Join(err, os.Remove(to))
	}
	return nil
}

func moveBack(earlier, path string) error {
	if earlier == "" {
		return nil
	}
	if err := moveToFreeName(earlier, path); err != nil {
		return fmt.Errorf("the earlier file is now %s: %w", earlier, err)
	}
	return nil
}

func abandon(file newFile, earlier string) error {
	opened, statErr := file.Stat()
	err := errors.Join(statErr, file.Close())
	if !file.created {
		return err
	}
	if named, _ := os.Lstat(file.Name()); os.SameFile(opened, named) { // else another program has the name now
		err = errors.Join(err, os.Remove(file.Name()))
	}
	return errors.Join(err, moveBack(earlier, file.Name()))
}
