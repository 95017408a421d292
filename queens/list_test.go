package queens_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/backtrack/backtrack/queens"
)

func ExampleAll() {
	boards, err := queens.All(context.Background(), 4)
	if err != nil {
		log.Fatal(err)
	}
	for board := range boards {
		fmt.Printf("%v\n%v\n", []int(board), board)
	}
	// Output:
	// [1 3 0 2]
	// .Q..
	// ...Q
	// Q...
	// ..Q.
	// [2 0 3 1]
	// ..Q.
	// Q...
	// ...Q
	// .Q..
}

func ExampleAllUnique() {
	boards, err := queens.AllUnique(context.Background(), 8)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(slices.Collect(boards)))
	// Output: 12
}

// Package synctest fails the test if a goroutine still runs after its loop.
func TestAllEndsWithItsLoop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		boards, err := queens.All(ctx, 19, queens.WithThreads(3))
		if err != nil {
			t.Fatal(err)
		}
		var firsts []queens.Board
		for range 3 {
			for board := range boards {
				firsts = append(firsts, board)
				break
			}
		}
		if len(firsts) != 3 || !slices.Equal(firsts[0], firsts[2]) {
			t.Errorf("three loops began with %d", firsts)
		}

		seen := 0
		for range boards {
			seen++
			cancel()
		}
		if seen != 1 {
			t.Errorf("%d boards came after cancelling", seen-1)
		}
	})
}

func TestAllRefuses(t *testing.T) {
	for _, c := range []struct{ n, threads int }{{-1, 1}, {33, 1}, {8, 0}} {
		if _, err := queens.All(t.Context(), c.n, queens.WithThreads(c.threads)); err == nil {
			t.Errorf("%+v: no error", c)
		}
	}
}

func TestBoardStringAtTheEdges(t *testing.T) {
	for want, board := range map[string]queens.Board{"": nil, "Q": {0}, "..\n..": {-1, 2}} {
		if got := board.String(); got != want {
			t.Errorf("%d: %q, want %q", []int(board), got, want)
		}
	}
}
