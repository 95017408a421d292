package cli

import (
	"os/exec"
	"syscall"
	"testing"

	"github.com/backtrack/backtrack/internal/testenv"
)

// Garbage takes minutes to pile up, so a smaller count would not show it.
func TestAWholeCountStaysWithin256MegabytesAThread(t *testing.T) {
	if !testenv.Full() {
		t.Skip("takes minutes; set BACKTRACK_TEST_FULL=1")
	}
	count := exec.Command("backtrack", "queens", "count", "22", "--threads", "2")
	if output, err := count.Output(); string(output) != "2691008701644\n" {
		t.Fatalf("got %q (%v)", output, err)
	}
	if peak := count.ProcessState.SysUsage().(*syscall.Rusage).Maxrss * 1024; peak > 2*256e6 {
		t.Errorf("two threads took %d bytes", peak)
	}
}
