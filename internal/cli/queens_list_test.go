//go:build unix

package cli

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// startEndlessListing returns once the first board has come.
func startEndlessListing(t *testing.T, flags ...string) (process *exec.Cmd, pipe *os.File, stderr *strings.Builder) {
	t.Helper()
	pipe, stdout, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { pipe.Close() })
	process = exec.CommandContext(t.Context(), "backtrack", append([]string{"queens", "list", "23", "--format", "csv"}, flags...)...)
	stderr = new(strings.Builder)
	process.Stdout, process.Stderr = stdout, stderr
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	stdout.Close()
	if line, err := bufio.NewReader(pipe).ReadString('\n'); err != nil || !strings.HasPrefix(line, "1,3,5,2,4,9,") {
		t.Fatalf("first line %q, %v", line, err)
	}
	return process, pipe, stderr
}

func TestQueensListEndsSilentlyOnAClosedPipe(t *testing.T) {
	for _, method := range []string{"lookahead", "bitboard"} {
		process, pipe, stderr := startEndlessListing(t, "--method", method)
		pipe.Close()
		if err := process.Wait(); stderr.Len() > 0 {
			t.Errorf("%s: %v, after printing %q", method, err, stderr)
		}
	}
}

func TestQueensListWarnsAndCanBeInterrupted(t *testing.T) {
	warning := regexp.MustCompile(`\Abacktrack: this will take about \d+ \w+; --limit[^\n]*\n\z`)
	for _, method := range []string{"lookahead", "bitboard"} {
		process, pipe, stderr := startEndlessListing(t, "--method", method, "--verbose")
		if err := process.Process.Signal(os.Interrupt); err != nil {
			t.Fatal(err)
		}
		if _, err := io.Copy(io.Discard, pipe); err != nil {
			t.Fatal(err)
		}
		if err := process.Wait(); process.ProcessState.ExitCode() != 130 || !warning.MatchString(stderr.String()) {
			t.Errorf("%s: %v, after printing %q", method, err, stderr)
		}
	}
}
