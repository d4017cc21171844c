package codegen

import (
	"bytes"
	"errors"
	"os"

	"github.com/chitin-ecs/chitin/internal/atomicfile"
)

// Write puts the files of [Generate] on disk, all or none. It replaces the
// generated file in one step, leaves it alone if it is up to date, and never
// replaces a file of skeletons.
func Write(files []File) (err error) {
	var created []string
	defer func() {
		for _, path := range created {
			if err != nil {
				err = errors.Join(err, os.Remove(path))
			}
		}
	}()
	for _, file := range files {
		if len(file.Skeletons) == 0 {
			continue
		}
		out, err := os.OpenFile(file.Path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return err
		}
		created = append(created, file.Path)
		_, err = out.Write(file.Content)
		if err := errors.Join(err, out.Close()); err != nil {
			return err
		}
	}
	// The generated file goes last, as replacing it cannot be undone.
	for _, file := range files {
		if len(file.Skeletons) == 0 {
			if err := replace(file); err != nil {
				return err
			}
		}
	}
	return nil
}

func replace(file File) error {
	if old, err := os.ReadFile(file.Path); err == nil && bytes.Equal(old, file.Content) {
		return nil
	}
	return atomicfile.Write(file.Path, file.Content, 0o666)
}
