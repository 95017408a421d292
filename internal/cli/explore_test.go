//go:build linux

package cli

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestExploreServesOpensTheBrowserAndEndsOnCtrlC(t *testing.T) {
	// This stands in for the desktop's opener, and notes what it is asked to open, and its process group.
	dir := t.TempDir()
	opener, opened := filepath.Join(dir, "xdg-open"), filepath.Join(dir, "xdg-open.asked")
	const script = `#!/bin/sh
		read -r _ _ _ _ group _ < /proc/$$/stat
		echo "$group" > "$0.group"
		echo "$1" > "$0.asked"`
	if err := os.WriteFile(opener, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	server := exec.CommandContext(t.Context(), "backtrack", "explore")
	server.Env = append(os.Environ(), "PATH="+dir)
	var stderr strings.Builder
	server.Stderr = &stderr
	stdout, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	port := regexp.MustCompile(`\Ahttp://127\.0\.0\.1:(\d+)/\n\z`).FindStringSubmatch(line)
	if port == nil {
		t.Fatalf("printed %q", line)
	}

	response, err := http.Get(strings.TrimSpace(line))
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatal(response, err)
	}
	response.Body.Close()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
		if asked, _ := os.ReadFile(opened); string(asked) == line {
			break
		} else if time.Now().After(deadline) {
			t.Fatalf("the browser was asked for %q", asked)
		}
	}

	if group, err := os.ReadFile(opener + ".group"); err != nil || string(group) == fmt.Sprintln(syscall.Getpgrp()) {
		t.Errorf("the browser is in our process group, so Ctrl-C would reach it: %v", err)
	}

	second := exec.CommandContext(t.Context(), "backtrack", "explore", "--no-browser", "--port", port[1])
	if out, _ := second.CombinedOutput(); second.ProcessState.ExitCode() != 3 || !strings.Contains(string(out), "another --port") {
		t.Errorf("on a busy port: %v, %q", second.ProcessState, out)
	}

	if err := server.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := server.Wait(); server.ProcessState.ExitCode() != 130 {
		t.Errorf("after Ctrl-C: %v", err)
	}
	// A link outlives a restart, unless another program has the port.
	if (port[1] == "8892") == strings.Contains(stderr.String(), "port 8892 is taken") {
		t.Errorf("served on port %s, and said %q", port[1], &stderr)
	}
}

func TestExploreReadsATraceAgainOnceItHasChanged(t *testing.T) {
	file := filepath.Join(t.TempDir(), "calls.txt")
	write := func(label string) {
		if err := os.WriteFile(file, []byte("1 "+label+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("old")
	server := exec.CommandContext(t.Context(), "backtrack", "explore", "--no-browser", "--port", "0", "--trace", file)
	stdout, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	address, _ := bufio.NewReader(stdout).ReadString('\n')
	write("newer")
	response, err := http.Post(strings.TrimSpace(address)+"own", "", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if recording, _ := io.ReadAll(response.Body); !strings.Contains(string(recording), `"newer"`) {
		t.Errorf("got %q", recording)
	}
}
