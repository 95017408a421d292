package textbook

import "github.com/backtrack/backtrack"

// scan puts a queen in each row, and tests a square by looking at every queen
// above it.
func (s *search) scan(row int) {
	if row == s.N {
		s.solution()
		return
	}
	for col := range s.N {
		if _, reason := findAttacker(s.Chosen[:row], row, col); reason != "" {
			s.reject(row, col, reason)
			continue
		}
		s.Chosen[row] = col
		if s.enter(row, col) {
			s.scan(row + 1)
		}
		s.undo(row, col)
	}
}

// findAttacker returns the row of the first queen that attacks a square, and
// the line that it attacks along. The reason is empty if the square is safe.
func findAttacker(queens []int, row, col int) (int, backtrack.Reason) {
	for r, c := range queens {
		switch {
		case c == col:
			return r, SameColumn
		case r+c == row+col:
			return r, RisingDiagonal
		case r-c == row-col:
			return r, FallingDiagonal
		}
	}
	return 0, ""
}
