package explore_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/explore"
)

// A grid is a Sudoku of 4 by 4, with "." for an empty cell.
type grid []byte

type entry struct {
	cell  int
	digit byte
}

func (g grid) moves(moves []entry) []entry {
	for digit := byte('1'); digit <= '4'; digit++ {
		moves = append(moves, entry{slices.Index(g, '.'), digit})
	}
	return moves
}

func (g grid) check(e entry) backtrack.Reason {
	for other, digit := range g {
		switch {
		case digit != e.digit:
		case other/4 == e.cell/4:
			return "in the row"
		case other%4 == e.cell%4:
			return "in the column"
		case other/8 == e.cell/8 && other%4/2 == e.cell%4/2:
			return "in the box"
		}
	}
	return ""
}

func Example_sudoku() {
	sudoku := backtrack.Problem[grid, entry]{
		Start:  func() grid { return grid("1..4" + "34.2" + "2143" + "4321") },
		Moves:  grid.moves,
		Check:  grid.check,
		Apply:  func(g grid, e entry) { g[e.cell] = e.digit },
		Undo:   func(g grid, e entry) { g[e.cell] = '.' },
		Solved: func(g grid) bool { return !slices.Contains(g, '.') },
	}
	search := explore.Of(sudoku, explore.Labels[grid, entry]{
		Title: "Sudoku",
		Move:  func(e entry) string { return fmt.Sprintf("r%dc%d=%c", e.cell/4+1, e.cell%4+1, e.digit) },
		State: func(g grid) string { return fmt.Sprintf("%s\n%s\n%s\n%s", g[:4], g[4:8], g[8:12], g[12:]) },
	})
	// To watch it in a browser: search.Serve(ctx, 0, func(address string) { fmt.Println(address) })
	if err := search.Write(context.Background(), os.Stdout, explore.Text); err != nil {
		log.Fatal(err)
	}
	// Output:
	// start
	// └─ r1c2=2
	//    └─ r1c3=3
	//       └─ r2c3=1  ★ solution
	//             1234
	//             3412
	//             2143
	//             4321
	//
	// Sudoku: 4 nodes, 1 solution
}

func ExampleReadTrace() {
	search, err := explore.ReadTrace(strings.NewReader("1 place 1\n1 place 2\n2 place 4\nsolution\n"), "my program")
	if err != nil {
		log.Fatal(err)
	}
	if err := search.Write(context.Background(), os.Stdout, explore.Text); err != nil {
		log.Fatal(err)
	}
	// Output:
	// start
	// ├─ place 1  ■ dead end
	// └─ place 2
	//    └─ place 4  ★ solution
	//
	// my program: 4 nodes, 1 solution
}
