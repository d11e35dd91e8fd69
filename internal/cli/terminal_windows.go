package cli

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableANSI asks the console to obey ANSI sequences, which old ones cannot.
func enableANSI(file *os.File) bool {
	console := windows.Handle(file.Fd())
	var mode uint32
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
