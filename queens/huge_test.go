package queens_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/backtrack/backtrack/queens"
)

// isSolution is a plain check that takes linear time.
func isSolution(n int, board []int) bool {
	columns, rising, falling := make([]bool, n), make([]bool, 2*n), make([]bool, 2*n)
	for row, column := range board {
		if columns[column] || rising[row+column] || falling[row-column+n] {
			return false
		}
		columns[column], rising[row+column], falling[row-column+n] = true, true, true
	}
	return len(board) == n
}

func TestConstruct(t *testing.T) {
	most := 2000
	if testing.Short() {
		most = 100
	}
	for n := range most + 1 {
		columns, err := queens.Construct(n)
		if n == 2 || n == 3 {
			if !errors.Is(err, queens.ErrNoSolution) {
				t.Errorf("n = %d: error %v", n, err)
			}
		} else if err != nil || !isSolution(n, slices.Collect(columns)) {
			t.Fatalf("n = %d: not a solution, error %v", n, err)
		}
	}
	for range must(queens.Construct(queens.MaxConstructN)) {
		break
	}
	for _, n := range []int{-1, queens.MaxConstructN + 1} {
		if _, err := queens.Construct(n); err == nil {
			t.Errorf("n = %d is accepted", n)
		}
	}
}

func TestRandom(t *testing.T) {
	for _, n := range []int{0, 1, 2, 3, 4, 5, 6, 9, 15, 19, 20, 33, 100} {
		for seed := range uint64(5) {
			board, err := queens.Random(t.Context(), n, seed)
			if n == 2 || n == 3 {
				if !errors.Is(err, queens.ErrNoSolution) {
					t.Errorf("n = %d: error %v", n, err)
				}
			} else if err != nil || !isSolution(n, board) {
				t.Fatalf("n = %d, seed %d: %d, %v", n, seed, board, err)
			}
		}
	}
	const large = 20_000
	first, second := must(queens.Random(t.Context(), large, 1)), must(queens.Random(t.Context(), large, 2))
	if !isSolution(large, first) || !isSolution(large, second) || slices.Equal(first, second) {
		t.Error("two seeds do not give two solutions")
	}
	if !slices.Equal(first, must(queens.Random(t.Context(), large, 1))) {
		t.Error("one seed gives two solutions")
	}
}

// Users keep a seed in place of a huge board.
func TestRandomKeepsTheReleasesHugeBoards(t *testing.T) {
	if got, want := must(queens.Random(t.Context(), 10_001, 7))[:4], (queens.Board{8870, 4014, 352, 6930}); !slices.Equal(got, want) {
		t.Errorf("the board begins %d, want %d", got, want)
	}
}

func BenchmarkRandom(b *testing.B) {
	for _, n := range []int{18, 22, 1000, 10_000, 100_000, 1_000_000, 10_000_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for seed := uint64(0); b.Loop(); seed++ {
				must(queens.Random(b.Context(), n, seed))
			}
		})
	}
}
