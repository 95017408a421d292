package backtrack_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strings"

	"github.com/backtrack/backtrack"
)

func ExampleSearch_Count() {
	coins := []int{1, 2, 2, 5, 10, 10, 20, 20, 50, 50}
	count, err := subsetSum(coins, 100).Search(backtrack.WithThreads(4)).Count(context.Background())
	fmt.Println(count, err)
	// Output: 11 <nil>
}

func ExampleSearch_Trace() {
	numbers := []int{2, 4, 3}
	err := subsetSum(numbers, 5).Search(backtrack.WithMaxSolutions(1)).Trace(context.Background(),
		func(event backtrack.Event[int], s *subset) backtrack.Action {
			if event.Depth > 0 {
				fmt.Printf("%s%v %d: sum %d", strings.Repeat("  ", event.Depth-1), event.Kind, numbers[event.Move], s.sum)
				if event.Kind == backtrack.Reject {
					fmt.Printf(" (%s)", event.Reason)
				}
				fmt.Println()
			}
			return backtrack.Continue
		})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// enter 2: sum 2
	//   reject 4: sum 2 (too much)
	//   enter 3: sum 5
	//   solution 3: sum 5
}

// The tree of 14 queens has 27,358,553 nodes.
func ExampleProblem_Estimate() {
	const probes, seed = 10_000, 1
	estimate, err := bitboardQueens(14).Estimate(context.Background(), probes, seed)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f ± %.1f million nodes\n", estimate.Nodes/1e6, estimate.NodesStdErr/1e6)
	// Output: 27.3 ± 0.3 million nodes
}

// Every node of this tree is a subset. A move is the next item to take.
func Example_subsets() {
	items := []string{"a", "b", "c"}
	subsets := backtrack.Problem[*[]string, string]{
		Start: func() *[]string { return new([]string) },
		Moves: func(taken *[]string, _ []string) []string {
			if len(*taken) == 0 {
				return items
			}
			return items[slices.Index(items, (*taken)[len(*taken)-1])+1:]
		},
		Apply:  func(taken *[]string, item string) { *taken = append(*taken, item) },
		Undo:   func(taken *[]string, _ string) { *taken = (*taken)[:len(*taken)-1] },
		Solved: func(*[]string) bool { return true },

		SolutionsHaveChildren: true,
	}
	fmt.Println(slices.Collect(subsets.Search().All(context.Background())))
	// Output: [[] [a] [a b] [a b c] [a c] [b] [b c] [c]]
}

func ExampleProblem_FindMistake() {
	forgetful := subsetSum([]int{2, 4, 3}, 5)
	forgetful.Undo = func(s *subset, _ int) { s.chosen = s.chosen[:len(s.chosen)-1] }
	fmt.Println(forgetful.FindMistake(context.Background(), nil))

	stairs := backtrack.Problem[int, int]{
		Start:  func() int { return 0 },
		Moves:  func(at int, _ []int) []int { return []int{1, 2}[:min(2, 10-at)] },
		Apply:  func(at, step int) { at += step }, //nolint:ineffassign // this is the mistake
		Undo:   func(at, step int) { at -= step }, //nolint:ineffassign // and so is this
		Solved: func(at int) bool { return at == 10 },
	}
	fmt.Println(stairs.FindMistake(context.Background(), nil))
	// Output:
	// after the moves [0 2]: Undo does not restore the state: it was {chosen:[0] sum:2}, and is now {chosen:[0] sum:5}
	// after the moves [1]: Apply changes nothing. It is given a copy of the state, so use *int in place of int
}
