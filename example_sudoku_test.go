package backtrack_test

import (
	"context"
	"fmt"
	"log"
	"math/bits"
	"slices"

	"github.com/backtrack/backtrack"
)

type grid struct {
	cells                [81]byte  // '.' or a digit
	rows, columns, boxes [9]uint16 // bit d is set if digit d is there
}

type entry struct{ cell, digit int }

func box(cell int) int { return cell/27*3 + cell%9/3 }

// toggle writes a digit in an empty cell, or erases it again.
func (g *grid) toggle(e entry) {
	g.cells[e.cell] ^= '.' ^ ('0' + byte(e.digit))
	g.rows[e.cell/9] ^= 1 << e.digit
	g.columns[e.cell%9] ^= 1 << e.digit
	g.boxes[box(e.cell)] ^= 1 << e.digit
}

// entries offers the digits of the empty cell that has fewest.
func (g *grid) entries(moves []entry) []entry {
	const allDigits = 0b11_1111_1110
	best, bestDigits := 0, ^uint16(0)
	for cell, mark := range g.cells {
		digits := allDigits &^ (g.rows[cell/9] | g.columns[cell%9] | g.boxes[box(cell)])
		if mark == '.' && bits.OnesCount16(digits) < bits.OnesCount16(bestDigits) {
			best, bestDigits = cell, digits
		}
	}
	for ; bestDigits != 0; bestDigits &= bestDigits - 1 {
		moves = append(moves, entry{best, bits.TrailingZeros16(bestDigits)})
	}
	return moves
}

func sudoku(puzzle string) backtrack.Problem[*grid, entry] {
	return backtrack.Problem[*grid, entry]{
		Start: func() *grid {
			g := new(grid)
			for cell, mark := range puzzle {
				if g.cells[cell] = '.'; mark != '.' {
					g.toggle(entry{cell, int(mark - '0')})
				}
			}
			return g
		},
		Moves:  (*grid).entries,
		Apply:  (*grid).toggle,
		Undo:   (*grid).toggle,
		Solved: func(g *grid) bool { return !slices.Contains(g.cells[:], '.') },
	}
}

// The puzzle is Arto Inkala's, of 2012.
func Example_sudoku() {
	ctx := context.Background()
	problem := sudoku("" +
		"8........" + "..36....." + ".7..9.2.." +
		".5...7..." + "....457.." + "...1...3." +
		"..1....68" + "..85...1." + ".9....4..")

	moves, found, err := problem.Search().First(ctx)
	if err != nil || !found {
		log.Fatal("not solved: ", err)
	}
	for row := range slices.Chunk(problem.Replay(moves).cells[:], 9) {
		fmt.Printf("%s\n", row)
	}

	// A second solution would spoil the puzzle.
	count, err := problem.Search(backtrack.WithMaxSolutions(2)).Count(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("solutions:", count)
	// Output:
	// 812753649
	// 943682175
	// 675491283
	// 154237896
	// 369845721
	// 287169534
	// 521974368
	// 438526917
	// 796318452
	// solutions: 1
}
