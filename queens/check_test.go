package queens_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/backtrack/backtrack/queens"
)

func TestConflictKinds(t *testing.T) {
	chess := queens.Puzzle{N: 4, Given: []queens.Square{{Row: 3, Column: 3}}, Blocked: []queens.Square{{}}}
	regions := queens.Puzzle{N: 3, Regions: [][]int{{0, 0, -1}, {1, 1, 1}, {2, 2, 2}}}
	threeQueens := func(yield func(int, int) bool) { _ = yield(0, 0) && yield(0, 2) && yield(1, 1) }
	got := map[string]queens.ConflictKind{}
	for _, conflict := range slices.Concat(
		slices.Collect(must(chess.Check(threeQueens))),
		slices.Collect(must(regions.Check(threeQueens))),
		slices.Collect(must(queens.Puzzle{N: 2, Regions: [][]int{{0, 1}, {0, 1}}}.Check(slices.All([]int{0, 0})))),
	) {
		got[conflict.String()] = conflict.Kind
	}
	want := map[string]queens.ConflictKind{
		"(1,1) and (1,3) share a row":      queens.SharedRow,
		"(1,1) and (2,1) share a column":   queens.SharedColumn,
		"(1,1) and (2,2) share a diagonal": queens.SharedDiagonal,
		"(1,3) and (2,2) share a diagonal": queens.SharedDiagonal,
		"(1,1) and (2,1) share a region":   queens.SharedRegion,
		"(1,1) and (2,2) touch":            queens.TouchingCorners,
		"(1,3) and (2,2) touch":            queens.TouchingCorners,
		"(1,1) is blocked":                 queens.OnBlockedSquare,
		"(1,3) is in no region":            queens.InNoRegion,
		"(4,4) has lost its given queen":   queens.MissingGiven,
		"row 3 has no queen":               queens.EmptyRow,
		"row 4 has no queen":               queens.EmptyRow,
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
