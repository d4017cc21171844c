//go:build !cgo && !js

package audio

import "errors"

func openSoundCard() (output, error) { return nil, errors.New("the program was built without cgo") }
