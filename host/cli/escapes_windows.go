package cli

import "golang.org/x/sys/windows"

// obeyEscapes has a console act on the editor's escape sequences, which the
// classic one prints instead. It fails before Windows 10.
func obeyEscapes(terminal int) (undo func(), err error) {
	console := windows.Handle(terminal)
	var before uint32
	if err := windows.GetConsoleMode(console, &before); err != nil {
		return nil, err
	}
	err = windows.SetConsoleMode(console, before|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
	return func() { _ = windows.SetConsoleMode(console, before) }, err // it fails only if the console is gone
}
