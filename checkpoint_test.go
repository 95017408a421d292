package backtrack_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/backtrack/backtrack"
)

func resumeFrom[S, M any](t *testing.T, search *backtrack.Search[S, M]) backtrack.Option {
	t.Helper()
	checkpoint, err := search.Checkpoint()
	if err != nil {
		t.Fatal(err)
	}
	return backtrack.WithCheckpoint(checkpoint)
}

type treeSearch = *backtrack.Search[*cursor, int]

// inPieces resumes a search until run says that it has ended. A small tree is stopped at
// every node, and a large one about 30 times. The number of threads keeps changing.
func inPieces(t *testing.T, root *tree, shard backtrack.Option, run func(treeSearch) (ended bool)) {
	t.Helper()
	random, resume := rand.New(rand.NewPCG(1, 2)), backtrack.WithCheckpoint(nil)
	nodes := root.searchPlainly(wholeTree).stats.Total().Nodes
	for {
		limit := int64(1)
		if nodes > 100 {
			limit += random.Int64N(nodes / 15)
		}
		search := root.problem().Search(resume, shard, backtrack.WithMaxNodes(limit), backtrack.WithThreads(1+random.IntN(3)))
		if ended := run(search); search.Err() != nil && !errors.Is(search.Err(), backtrack.ErrNodeLimit) {
			t.Fatal(search.Err())
		} else if ended {
			return
		}
		resume = resumeFrom(t, search)
	}
}

var noShard = backtrack.WithShard(0, 1)

func TestResumedCount(t *testing.T) {
	eachTree(t, func(t *testing.T, root *tree) {
		want := root.searchPlainly(wholeTree).stats.Total()
		var nodes int64
		inPieces(t, root, noShard, func(search treeSearch) bool {
			count, err := search.Count(t.Context())
			if nodes += search.Stats().Total().Nodes; err == nil && (count.Int64() != want.Solutions || nodes != want.Nodes) {
				t.Errorf("%v solutions in %d nodes; want %+v", count, nodes, want)
			}
			return err == nil
		})
	})
}

func TestResumedListing(t *testing.T) {
	eachTree(t, func(t *testing.T, root *tree) {
		want := root.searchPlainly(wholeTree).solutions
		var got [][]int
		for i := range 2 {
			inPieces(t, root, backtrack.WithShard(i, 2), func(search treeSearch) bool {
				for moves := range search.All(t.Context()) {
					if got = append(got, moves); len(got)%(2+len(want)/20) == 0 {
						return false
					}
				}
				return search.Err() == nil
			})
		}
		if !sameSolutions(got, want) {
			t.Errorf("%d solutions; want %d, in order", len(got), len(want))
		}
	})
}

func TestResumedBest(t *testing.T) {
	eachTree(t, func(t *testing.T, root *tree) {
		want := root.searchPlainly(wholeTree).best
		inPieces(t, root, noShard, func(search treeSearch) bool {
			best, err := search.Best(t.Context())
			if (err == nil || best.Proven) && !reflect.DeepEqual(best, want) {
				t.Errorf("%+v; want %+v", best, want)
			}
			return err == nil
		})
		var last []int
		inPieces(t, root, noShard, func(search treeSearch) bool {
			for moves := range search.Improvements(t.Context()) {
				if reflect.DeepEqual(moves, last) {
					t.Errorf("%v came twice", moves)
				}
				last = moves
				return false
			}
			return search.Err() == nil
		})
		if !reflect.DeepEqual(last, want.Moves) {
			t.Errorf("the last improvement is %v; want %v", last, want.Moves)
		}
	})
}

// Here the threads have time to share the work and to find solutions ahead.
func TestResumeALargeSearch(t *testing.T) {
	problem := bitboardQueens(11)
	want := slices.Collect(problem.Search().All(t.Context()))
	var (
		got      [][]uint64
		progress backtrack.Progress
	)
	for resume := backtrack.WithCheckpoint(nil); progress.Share < 1; {
		search := problem.Search(resume, backtrack.WithThreads(1+len(got)%4), backtrack.WithMaxSolutions(101),
			backtrack.WithProgress(func(p backtrack.Progress) { progress = p }))
		got = slices.AppendSeq(got, search.All(t.Context()))
		resume = resumeFrom(t, search)
	}
	if !reflect.DeepEqual(got, want) || progress.Solutions != int64(len(want)) {
		t.Errorf("%d solutions, %+v; want %d", len(got), progress, len(want))
	}

	for resume := backtrack.WithCheckpoint(nil); ; {
		search := problem.Search(resume, backtrack.WithThreads(4), backtrack.WithMaxNodes(9000))
		if count, err := search.Count(t.Context()); err == nil {
			if count.Int64() != int64(len(want)) {
				t.Errorf("the count is %v", count)
			}
			return
		}
		if checkpoint, _ := search.Checkpoint(); len(checkpoint) > 1000 {
			t.Fatalf("the checkpoint is not small: %s", checkpoint)
		}
		resume = resumeFrom(t, search)
	}
}

// storedCheckpoint reads what a version wrote. These files must never change.
func storedCheckpoint(t testing.TB, version int, name string) []byte {
	checkpoint, err := os.ReadFile(fmt.Sprintf("testdata/checkpoint%d/%s.json", version, name))
	if err != nil {
		t.Fatal(err)
	}
	return checkpoint
}

func TestStoredCheckpointsStillOpen(t *testing.T) {
	for _, version := range []int{1, 2} {
		from := func(name string) backtrack.Option {
			return backtrack.WithCheckpoint(storedCheckpoint(t, version, name))
		}
		if count, err := bitboardQueens(8).Search(from("count")).Count(t.Context()); err != nil || count.Int64() != 92 {
			t.Errorf("count, version %d: %v, %v", version, count, err)
		}
		if rest := slices.Collect(bitboardQueens(8).Search(from("list")).All(t.Context())); len(rest) != 92-10 {
			t.Errorf("list, version %d: %d more solutions", version, len(rest))
		}
		if best, err := golomb(7).Search(from("best")).Best(t.Context()); err != nil || best.Cost != 25 {
			t.Errorf("best, version %d: %+v, %v", version, best, err)
		}
	}
}

func TestCheckpointNeedsInputs(t *testing.T) {
	problem := bitboardQueens(8)
	for _, problem.Inputs = range []any{nil, []any{8, t.Name}} {
		search := problem.Search(backtrack.WithCheckpoint(storedCheckpoint(t, 1, "count")))
		if count, err := search.Count(t.Context()); err != nil || count.Int64() != 92 {
			t.Errorf("version 1 gives %v, %v", count, err)
		}
		_, saveErr := search.Checkpoint()
		_, resumeErr := problem.Search(backtrack.WithCheckpoint(storedCheckpoint(t, 2, "count"))).Count(t.Context())
		if !strings.Contains(fmt.Sprint(saveErr), "Problem.Inputs") || !errors.Is(resumeErr, backtrack.ErrCheckpoint) {
			t.Errorf("with %T, saving gives %v, and resuming %v", problem.Inputs, saveErr, resumeErr)
		}
	}
}

// No sample of the tree tells these problems apart.
func TestCheckpointOfOtherInputsIsRefused(t *testing.T) {
	numbers := rand.New(rand.NewPCG(1, 1)).Perm(18)
	problem := func(target int) backtrack.Problem[*subset, int] { return subsetSum(numbers, target) }
	stopped := problem(80).Search(backtrack.WithMaxNodes(1000))
	if _, err := stopped.Count(t.Context()); !errors.Is(err, backtrack.ErrNodeLimit) {
		t.Fatal(err)
	}
	numbers[0]++ // the checkpoint must speak of the inputs that the run had
	resume := resumeFrom(t, stopped)
	_, err := problem(80).Search(resume).Count(t.Context())
	numbers[0]--
	_, targetErr := problem(81).Search(resume).Count(t.Context())
	for _, err := range []error{err, targetErr} {
		if !errors.Is(err, backtrack.ErrCheckpoint) || !strings.Contains(err.Error(), "Inputs") {
			t.Error(err)
		}
	}
	if _, err := problem(80).Search(resume).Count(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestNoFlippedBitGivesAWrongCount(t *testing.T) {
	good := storedCheckpoint(t, 2, "count")
	for bit := range 8 * len(good) {
		damaged := slices.Clone(good)
		damaged[bit/8] ^= 1 << (bit % 8)
		count, err := bitboardQueens(8).Search(backtrack.WithCheckpoint(damaged)).Count(t.Context())
		if !errors.Is(err, backtrack.ErrCheckpoint) && (err != nil || count.Int64() != 92) {
			t.Errorf("%s gives %v, %v", damaged, count, err)
		}
	}
}

func TestCheckpointThatDoesNotFit(t *testing.T) {
	good := storedCheckpoint(t, 1, "count")
	edited := func(old, changed string) []byte { return bytes.Replace(good, []byte(old), []byte(changed), 1) }
	for _, c := range []struct {
		n          int
		checkpoint []byte
		shard      backtrack.Option
		want       string
	}{
		{9, good, noShard, "another problem"},
		{8, good, backtrack.WithShard(1, 2), "shard 0 of 1"},
		{8, storedCheckpoint(t, 1, "list"), noShard, `kind "list"`},
		{8, good[:len(good)/2], noShard, "damaged"},
		{8, []byte{}, noShard, "damaged"},
		{8, []byte("{}"), noShard, "damaged"},
		{8, edited(`"left"`, `"lost"`), noShard, "damaged"},
		{8, edited(`"from":[`, `"from":[-`), noShard, "damaged"},
		{8, edited(`"from":[`, `"from":[0,7,`), noShard, "does not have"},
		{8, edited(`Checkpoint":1`, `Checkpoint":2`), noShard, "damaged"},
		{8, edited(`Checkpoint":1`, `Checkpoint":3`), noShard, "later release"},
	} {
		search := bitboardQueens(c.n).Search(backtrack.WithCheckpoint(c.checkpoint), c.shard)
		if _, err := search.Count(t.Context()); !errors.Is(err, backtrack.ErrCheckpoint) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v; want %q", c.checkpoint, err, c.want)
		}
		if again, err := search.Checkpoint(); err == nil {
			t.Errorf("a refused checkpoint would be overwritten by %s", again)
		}
	}
}

func FuzzCheckpoint(f *testing.F) {
	f.Add(storedCheckpoint(f, 2, "count"))
	f.Add(storedCheckpoint(f, 1, "count"))
	f.Add(storedCheckpoint(f, 1, "best"))
	f.Fuzz(func(t *testing.T, checkpoint []byte) {
		search := bitboardQueens(8).Search(backtrack.WithCheckpoint(checkpoint))
		_, countErr := search.Count(t.Context())
		_, bestErr := golomb(7).Search(backtrack.WithCheckpoint(checkpoint)).Best(t.Context())
		for _, err := range []error{countErr, bestErr} {
			if err != nil && !errors.Is(err, backtrack.ErrCheckpoint) {
				t.Error(err)
			}
		}
		if nodes := search.Stats().Total().Nodes; nodes > 2057 {
			t.Errorf("%d nodes are more than the tree has", nodes)
		}
	})
}
