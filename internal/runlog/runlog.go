// Package runlog carries what a user should hear while a job runs.
package runlog

import "fmt"

// Log receives a job's messages. Requests to GitHub run side by side, so Info and Progress may be called at the same time.
type Log struct {
	Info     func(message string)
	Warn     func(warning error)
	Progress func(done, total int)
}

// Silent returns a log that drops everything.
func Silent() Log {
	return Log{Info: func(string) {}, Warn: func(error) {}, Progress: func(int, int) {}}
}

// Infof formats a message for Info.
func (l Log) Infof(format string, args ...any) { l.Info(fmt.Sprintf(format, args...)) }

// Warnf formats an error for Warn.
func (l Log) Warnf(format string, args ...any) { l.Warn(fmt.Errorf(format, args...)) }
