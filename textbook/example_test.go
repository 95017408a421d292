package textbook_test

import (
	"context"
	"fmt"
	"log"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/textbook"
)

func ExampleMethod_All() {
	permutations, err := textbook.Permutations.All(context.Background(), 3)
	if err != nil {
		log.Fatal(err)
	}
	for permutation := range permutations {
		fmt.Print(permutation)
	}
	// Output: [0 1 2][0 2 1][1 0 2][1 2 0][2 0 1][2 1 0]
}

// Why two queens do not fit on a board of two by two.
func ExampleMethod_Run() {
	err := textbook.Flags.Run(context.Background(), 2, nil, func(event textbook.Event, _ *textbook.State) backtrack.Action {
		switch square := event.Move; {
		case event.Kind == backtrack.Enter && event.Depth > 0:
			fmt.Printf("a queen on (%d,%d)\n", square.Row, square.Column)
		case event.Kind == backtrack.Reject:
			fmt.Printf("  attacks (%d,%d) along a %s\n", square.Row, square.Column, event.Reason)
		}
		return backtrack.Continue
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// a queen on (0,0)
	//   attacks (1,0) along a column
	//   attacks (1,1) along a falling diagonal
	// a queen on (0,1)
	//   attacks (1,0) along a rising diagonal
	//   attacks (1,1) along a column
}
