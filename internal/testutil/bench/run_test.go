// Package bench measures the built program from outside. `make bench` runs it.
package bench

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"testing"
	"time"
)

// pathIn returns the path in an environment variable, and skips the benchmark if there is none.
func pathIn(b *testing.B, variable string) string {
	path := os.Getenv(variable)
	if path == "" {
		b.Skipf("%s is not set; give it to `make bench`", variable)
	}
	return path
}

// cost is what one run of a program took.
type cost struct {
	// cpu includes that of the processes that the program waited for.
	cpu time.Duration
	// megabytes is the peak memory of the program itself. It is known only on Linux.
	megabytes float64
}

func (c cost) plus(other cost) cost {
	return cost{cpu: c.cpu + other.cpu, megabytes: max(c.megabytes, other.megabytes)}
}

// repeat runs a program as often as the benchmark asks, and reports its mean CPU time and its peak memory.
func repeat(b *testing.B, env []string, name string, args ...string) {
	var total cost
	for b.Loop() {
		total = total.plus(run(b, env, name, args...))
	}
	b.ReportMetric(total.cpu.Seconds()/float64(b.N), "cpu-s")
	b.ReportMetric(total.megabytes, "peak-MB")
}

// run watches /proc for the peak memory, since the figure that wait gives includes the memory of this process.
func run(b *testing.B, env []string, name string, args ...string) cost {
	cmd := exec.Command(name, args...)
	var stderr bytes.Buffer
	cmd.Env = append(os.Environ(), env...)
	cmd.Stderr = &stderr
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	done := make(chan error)
	go func() { done <- cmd.Wait() }()
	var megabytes float64
	for {
		select {
		case err := <-done:
			if err != nil {
				b.Fatalf("%v\n%s", err, &stderr)
			}
			return cost{cpu: cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), megabytes: megabytes}
		case <-time.After(10 * time.Millisecond):
			megabytes = max(megabytes, peakOf(cmd.Process.Pid))
		}
	}
}

// highWater matches the peak memory in /proc/PID/status: "VmHWM:  51200 kB".
var highWater = regexp.MustCompile(`VmHWM:\s*(\d+)`)

func peakOf(pid int) (megabytes float64) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)) // the process may have ended
	match := highWater.FindSubmatch(status)
	if match == nil {
		return 0
	}
	kilobytes, _ := strconv.ParseFloat(string(match[1]), 64)
	return kilobytes / 1000
}
