package host

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"go.yaml.in/yaml/v4"
)

// SharedArt is the folder of a match's content that holds [Config.Art], if the server has any.
const SharedArt = "art"

// CheckArt refuses art with more YAML than a client takes from a server, since that grows over a hundredfold as it is read.
func CheckArt(folder fs.FS) error {
	names := artFiles(folder)
	if len(names) > maxArtFiles {
		return fmt.Errorf("it has %d YAML files, and the limit is %d", len(names), maxArtFiles)
	}
	total := int64(0)
	for _, name := range names {
		info, err := fs.Stat(folder, name)
		if err != nil {
			return err
		}
		total += info.Size()
	}
	if total > maxArtYAMLBytes {
		return fmt.Errorf("it has %d bytes of YAML, and the limit is %d", total, maxArtYAMLBytes)
	}
	return nil
}

// artFiles lists the YAML files that package assets would read. A server cannot import that, as it needs a sound card's library.
func artFiles(folder fs.FS) []string {
	names := []string{"looks.yaml"}
	for _, dir := range []string{"models", "effects", "sounds"} {
		found, _ := fs.Glob(folder, dir+"/[^.]*.yaml") // the pattern is sound
		names = append(names, found...)
	}
	return names
}

func (f *sharedFiles) addArt(folder fs.FS) error {
	if err := CheckArt(folder); err != nil {
		return err
	}
	for _, name := range artFiles(folder) {
		text, err := f.add(SharedArt, folder, name)
		if err == nil && path.Dir(name) == "sounds" {
			err = f.addRecordings(folder, name, text)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addRecordings adds the WAV files that a bank of sounds names.
func (f *sharedFiles) addRecordings(folder fs.FS, bankName string, text []byte) error {
	var bank struct {
		Sounds map[string]struct{ File string }
	}
	if err := yaml.Load(text, &bank); err != nil {
		return fmt.Errorf("%s: %w", bankName, err)
	}
	for _, sound := range bank.Sounds {
		if sound.File == "" {
			continue
		}
		name := path.Join(path.Dir(bankName), strings.ReplaceAll(sound.File, `\`, "/"))
		data, err := f.add(SharedArt, folder, name)
		if err != nil {
			return fmt.Errorf("%s: %w", bankName, err)
		}
		if !isWAV(data) {
			return fmt.Errorf("%s: %q is not a WAV file", bankName, name)
		}
	}
	return nil
}

func isWAV(data []byte) bool {
	return len(data) >= 12 && string(data[:4]) == "RIFF" && string(data[8:12]) == "WAVE"
}
