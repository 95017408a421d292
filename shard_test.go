package backtrack_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/backtrack/backtrack"
)

func TestShardsMakeUpTheWhole(t *testing.T) {
	eachTree(t, func(t *testing.T, root *tree) {
		want := root.searchPlainly(wholeTree)
		counts := []int{2, 5}
		if nodes := int(want.stats.Total().Nodes); nodes < 50 {
			for k := range nodes + 2 { // up to more shards than nodes
				counts = append(counts, k+1)
			}
		}
		for _, k := range counts {
			var (
				solutions [][]int
				total     backtrack.Stats
			)
			cost := want.best.Cost + 1
			for i := range k {
				search := root.problem().Search(backtrack.WithShard(i, k), backtrack.WithThreads(1+i%2))
				solutions = slices.AppendSeq(solutions, search.All(t.Context()))
				total = append(total, search.Stats().Total())
				best, _ := search.Best(t.Context())
				cost = min(cost, best.Cost)
			}
			if !sameSolutions(solutions, want.solutions) || total.Total() != want.stats.Total() || cost != want.best.Cost {
				t.Errorf("%d shards: %+v and cost %v; want %+v and %v", k, total.Total(), cost, want.stats.Total(), want.best.Cost)
			}
		}
	})
}

func largestShard[S, M any](t *testing.T, problem backtrack.Problem[S, M], k int) (overMean float64) {
	var largest, sum int64
	for i := range k {
		search := problem.Search(backtrack.WithShard(i, k))
		if _, err := search.Count(t.Context()); err != nil {
			t.Fatal(err)
		}
		nodes := search.Stats().Total().Nodes
		largest, sum = max(largest, nodes), sum+nodes
	}
	return float64(largest) * float64(k) / float64(sum)
}

func TestShardsAreAboutEqual(t *testing.T) {
	for name, overMean := range map[string]float64{
		"Langford": largestShard(t, langford(9), 7),
		"lopsided": largestShard(t, randomTree(rand.New(rand.NewPCG(3, 0)), 50_000).problem(), 7),
		"comb":     largestShard(t, comb(2000).problem(), 7),
	} {
		if overMean > 1.2 {
			t.Errorf("%s: the largest shard is %.2f times the mean", name, overMean)
		}
	}
}

func TestShardOfATreeWithNoEnd(t *testing.T) {
	problem := endless(false, func() {})
	problem.Moves = func(*int, []bool) []bool { return []bool{true} }
	problem.Solved = func(depth *int) bool { return *depth%10 == 0 }
	problem.SolutionsHaveChildren = true
	if moves, found, err := problem.Search(backtrack.WithShard(1, 2)).First(t.Context()); !found || len(moves) == 0 {
		t.Errorf("%d moves, %v", len(moves), err)
	}
}
