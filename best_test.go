package backtrack_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/backtrack/backtrack"
)

func TestBestEqualsPlainRecursion(t *testing.T) {
	eachTree(t, func(t *testing.T, root *tree) {
		want := root.searchPlainly(wholeTree).best
		eachThreadCount(t, func(t *testing.T, threads backtrack.Option) {
			bounded, unbounded := root.problem(), root.problem()
			unbounded.Bound, unbounded.MovesBelow = nil, nil
			for _, problem := range []backtrack.Problem[*cursor, int]{bounded, unbounded} {
				search := problem.Search(threads)
				if got, err := search.Best(t.Context()); err != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("Best: %+v, %v; want %+v", got, err, want)
				}
				last := backtrack.Best[int]{Cost: math.Inf(1), Proven: true}
				for moves, cost := range search.Improvements(t.Context()) {
					if cost > last.Cost || cost == last.Cost && slices.Compare(moves, last.Moves) >= 0 {
						t.Errorf("%v at %v is no improvement on %+v", moves, cost, last)
					}
					last.Moves, last.Cost, last.Found = moves, cost, true
				}
				if search.Err() != nil || !reflect.DeepEqual(last, want) {
					t.Errorf("Improvements ended with %+v, %v; want %+v", last, search.Err(), want)
				}
			}
		})
	})
}

// A ruler and its mirror image tie, and the threads meet them in any order.
func TestRulerIsTheSameOnAnyThreads(t *testing.T) {
	eachThreadCount(t, func(t *testing.T, threads backtrack.Option) {
		best, err := golomb(8).Search(threads).Best(t.Context())
		if err != nil || !slices.Equal(best.Moves, []int{1, 4, 9, 15, 22, 32, 34}) {
			t.Errorf("%+v, %v", best, err)
		}
	})
}

func TestBoundSkipsNodes(t *testing.T) {
	problem := endless(true, func() {})
	problem.Cost = func(*int) float64 { return 1 }
	problem.Bound = problem.Cost
	eachThreadCount(t, func(t *testing.T, threads backtrack.Option) {
		best, err := problem.Search(threads, backtrack.WithMaxNodes(1e6)).Best(t.Context())
		if err != nil || !best.Proven || slices.Contains(best.Moves, true) {
			t.Errorf("%+v, %v", best, err)
		}
	})
}

func TestCancelledBestIsNotProven(t *testing.T) {
	eachThreadCount(t, func(t *testing.T, threads backtrack.Option) {
		ctx, cancel := context.WithCancel(t.Context())
		problem := endless(true, at(20_000, cancel))
		problem.Cost = func(*int) float64 { return 7 }
		problem.Inputs = "endless"
		search := problem.Search(threads)
		best, err := search.Best(ctx)
		if !errors.Is(err, context.Canceled) || !best.Found || best.Cost != 7 || best.Proven {
			t.Errorf("%+v, %v", best, err)
		}
		again, err := problem.Search(threads, resumeFrom(t, search)).Best(ctx)
		if !errors.Is(err, context.Canceled) || !reflect.DeepEqual(again, best) {
			t.Errorf("from its checkpoint: %+v, %v", again, err)
		}
	})
}

func TestBestNeedsACost(t *testing.T) {
	problem := bitboardQueens(4)
	for _, problem.Cost = range []func(*bitboard) float64{nil, func(*bitboard) float64 { return math.NaN() }} {
		if best, err := problem.Search().Best(t.Context()); err == nil || best.Proven {
			t.Errorf("%+v, %v", best, err)
		}
	}
}
