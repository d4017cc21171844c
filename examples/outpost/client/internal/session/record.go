package session

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/chitin-ecs/chitin/netsync/demo"
)

type recording struct {
	file     *os.File
	recorder *demo.Recorder
}

// Record starts to write what the player sees to a new file, which is private, as it holds team chat.
func (s *Session) Record(path string) error {
	if s.Demo != nil {
		return errors.New("a demo is playing")
	} else if s.recording != nil {
		return errors.New("it is recording already")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	recorder, err := demo.Record(file, s.Client, nil)
	if err != nil {
		return errors.Join(err, file.Close())
	}
	s.recording = &recording{file, recorder}
	return nil
}

// Recording reports whether a demo is being written.
func (s *Session) Recording() bool { return s.recording != nil }

// RecordingFailed reports whether writing has stopped by itself. StopRecording says why.
func (s *Session) RecordingFailed() bool {
	return s.recording != nil && s.recording.recorder.Err() != nil
}

// StopRecording ends the demo, and returns its path, or "" if there is none.
func (s *Session) StopRecording() (path string, err error) {
	r := s.recording
	if r == nil {
		return "", nil
	}
	s.recording = nil
	return r.file.Name(), errors.Join(r.recorder.Close(), r.file.Close())
}
