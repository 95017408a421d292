package backtrack_test

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/perm"
	"github.com/backtrack/backtrack/queens"
	"github.com/backtrack/backtrack/textbook"
)

func noError[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A goroutine is locked to its thread during init, and in programs with a GUI.
// There, some uses of iter.Pull end the process.
func TestEveryPackageWorksOnALockedThread(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	ctx, two := context.Background(), queens.WithThreads(2)
	puzzle := noError(queens.ParsePuzzle("......\n......\n......\n......\n......\n.....*", queens.InferRules))
	stairs := backtrack.Problem[*int, int]{
		Start:  func() *int { return new(int) },
		Moves:  func(at *int, _ []int) []int { return []int{1, 2}[:min(2, 10-*at)] },
		Apply:  func(at *int, step int) { *at += step },
		Undo:   func(at *int, step int) { *at -= step },
		Solved: func(at *int) bool { return *at == 10 },
	}
	search, family := stairs.Search(backtrack.WithThreads(2)), perm.Indices(4)
	for name, c := range map[string]struct{ got, want int }{
		"queens.Count":       {int(noError(queens.Count(ctx, 12, two)).Int64()), 14200},
		"queens.CountUnique": {int(noError(queens.CountUnique(ctx, 12, two)).Int64()), 1787},
		"queens.All":         {len(slices.Collect(noError(queens.All(ctx, 8, two)))), 92},
		"queens.AllUnique":   {len(slices.Collect(noError(queens.AllUnique(ctx, 8, two)))), 12},
		"queens.Construct":   {len(slices.Collect(noError(queens.Construct(9)))), 9},
		"queens.Random":      {len(noError(queens.Random(ctx, 9, 1))), 9},
		"Puzzle.Count":       {int(noError(puzzle.Count(ctx, two)).Int64()), 4},
		"Puzzle.All":         {len(slices.Collect(noError(puzzle.All(ctx)))), 4},
		"Puzzle.Check":       {len(slices.Collect(noError(puzzle.Check(slices.All(noError(puzzle.Solve(ctx))))))), 0},
		"Search.Count":       {int(noError(search.Count(ctx)).Int64()), 89},
		"Search.All":         {len(slices.Collect(search.All(ctx))), 89},
		"Problem.Estimate":   {min(int(noError(stairs.Estimate(ctx, 10, 1)).Nodes), 1), 1},
		"Family.All":         {len(perm.Collect(family.Derangements().All())), 9},
		"Family.From":        {len(perm.Collect(noError(family.From(noError(family.Rank([]int{3, 0, 1, 2})))))), 6},
		"Family.Where":       {len(perm.Collect(family.Where(func(p []int) bool { return p[0] == 0 }))), 6},
		"Family.Random":      {len(noError(family.Random(rand.NewPCG(1, 2)))), 4},
		"Method.Count":       {int(noError(textbook.Flags.Count(ctx, 8)).Int64()), 92},
		"Method.All":         {len(slices.Collect(noError(textbook.Bits.All(ctx, 8)))), 92},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %d, want %d", name, c.got, c.want)
		}
	}
}
