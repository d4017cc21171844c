package netsync

import (
	"errors"

	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// Why a command came to nothing. Test for them with [errors.Is].
var (
	// ErrRefused says that its handler or predicted function returned an error.
	ErrRefused = errors.New("refused")
	// ErrLimited says that it was past the schema's limit, and did not run.
	ErrLimited = errors.New("sent too often")
	// ErrNoHandler says that the server has nothing that replies to it.
	ErrNoHandler = errors.New("the server has no handler for it")
	// ErrFailed says that its handler panicked or did not answer in time. It may have had an effect.
	ErrFailed = errors.New("the server failed to answer")
	// ErrSessionEnded says that the session ended first. It may have run.
	ErrSessionEnded = errors.New("the session ended")
	// ErrIncompatible says that the server's version lacks the command, its reply or one of its values. [Send] returns it too.
	ErrIncompatible = errors.New("the server's version differs")
)

// CommandError is what a client gets in place of a reply.
type CommandError struct {
	// Command is its name, with the package's.
	Command string
	// Err is one of the errors above.
	Err error
	// Text is that of the handler's error, or says why the session ended. It is short and printable.
	Text string
}

func (e *CommandError) Error() string {
	if e.Text == "" {
		return e.Command + ": " + e.Err.Error()
	}
	return e.Command + ": " + e.Err.Error() + ": " + e.Text
}

func (e *CommandError) Unwrap() error { return e.Err }

func commandErrorOf(a *packet.Answer) *CommandError {
	causes := [...]error{
		packet.Refused: ErrRefused, packet.Limited: ErrLimited, packet.Unhandled: ErrNoHandler,
		packet.Failed: ErrFailed, packet.SessionEnded: ErrSessionEnded, packet.Incompatible: ErrIncompatible,
	}
	return &CommandError{a.Command.OwnName(), causes[a.Outcome], printable(a.Text)}
}
