package backtrack_test

import (
	"context"
	"fmt"
	"log"

	"github.com/backtrack/backtrack"
)

// A subset holds the indices of the numbers chosen so far, and their sum.
type subset struct {
	chosen []int
	sum    int
}

// subsetSum looks for subsets of positive numbers that add up to target. A move
// is the index of the next number to take.
func subsetSum(numbers []int, target int) backtrack.Problem[*subset, int] {
	return backtrack.Problem[*subset, int]{
		Inputs: []any{numbers, target},
		Start:  func() *subset { return new(subset) },
		Moves: func(s *subset, moves []int) []int {
			first := 0
			if len(s.chosen) > 0 {
				first = s.chosen[len(s.chosen)-1] + 1
			}
			for i := first; i < len(numbers); i++ {
				moves = append(moves, i)
			}
			return moves
		},
		Check: func(s *subset, i int) backtrack.Reason {
			if s.sum+numbers[i] > target {
				return "too much"
			}
			return ""
		},
		Apply:  func(s *subset, i int) { s.chosen, s.sum = append(s.chosen, i), s.sum+numbers[i] },
		Undo:   func(s *subset, i int) { s.chosen, s.sum = s.chosen[:len(s.chosen)-1], s.sum-numbers[i] },
		Solved: func(s *subset) bool { return s.sum == target },
	}
}

func Example_subsetSum() {
	search := subsetSum([]int{3, 34, 4, 12, 5, 2}, 9).Search()
	for indices := range search.All(context.Background()) {
		fmt.Println(indices)
	}
	if err := search.Err(); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", search.Stats().Total())
	// Output:
	// [0 2 5]
	// [2 4]
	// {Nodes:12 Solutions:2 Rejections:8}
}
