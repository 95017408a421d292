package backtrack_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"math/big"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/backtrack/backtrack"
)

// A row holds Langford pairs: each number k twice, with k places between the two.
type row struct {
	filled uint64 // a bit for each place
	next   int    // the number to put in next
}

// langford puts in the numbers from n down to 1. A move has the bits of the two places.
func langford(n int) backtrack.Problem[*row, uint64] {
	return backtrack.Problem[*row, uint64]{
		Inputs: n, // so that a checkpoint for another n is refused
		Start:  func() *row { return &row{next: n} },
		Moves: func(r *row, moves []uint64) []uint64 {
			for pair := uint64(1 | 2<<r.next); pair < 1<<(2*n); pair <<= 1 {
				if r.filled&pair == 0 {
					moves = append(moves, pair)
				}
			}
			return moves
		},
		Apply:  func(r *row, pair uint64) { r.filled ^= pair; r.next-- },
		Undo:   func(r *row, pair uint64) { r.filled ^= pair; r.next++ },
		Solved: func(r *row) bool { return r.next == 0 },
	}
}

// countAndSave saves its place once a minute, and when ctx ends. So even a process that is
// killed without warning loses at most a minute.
func countAndSave(ctx context.Context, problem backtrack.Problem[*row, uint64], file string) (*big.Int, error) {
	for {
		saved, err := os.ReadFile(file)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		search := problem.Search(backtrack.WithCheckpoint(saved), backtrack.WithThreads(2))
		minute, cancel := context.WithTimeout(ctx, time.Minute)
		count, stopped := search.Count(minute)
		cancel()
		if stopped == nil || !errors.Is(stopped, minute.Err()) {
			return count, stopped
		}
		if saved, err = search.Checkpoint(); err != nil {
			return nil, err
		}
		// A rename never leaves half a file.
		if err := os.WriteFile(file+".new", saved, 0o600); err != nil {
			return nil, err
		}
		if err := errors.Join(os.Rename(file+".new", file), ctx.Err()); err != nil {
			return nil, err
		}
	}
}

func Example_stopAndResume() {
	dir, err := os.MkdirTemp("", "langford")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "checkpoint.json")

	// The first process is told to end. Here that happens at its first solution.
	ctx, kill := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	doomed := langford(11)
	doomed.Solved = func(r *row) bool {
		if r.next == 0 {
			kill()
		}
		return r.next == 0
	}
	fmt.Println(countAndSave(ctx, doomed, file))

	// The second goes on from the file.
	fmt.Println(countAndSave(context.Background(), langford(11), file))
	// Output:
	// <nil> context canceled
	// 35584 <nil>
}
