package textbook

// cells goes square by square from the top left, and makes two choices at each:
// a queen, if nothing attacks the square, and then no queen. It does not know
// that every row needs one, and finds out only when the squares run out.
func (s *search) cells(row, col, queens int) {
	if col == s.N {
		row, col = row+1, 0
	}
	if row >= s.N {
		if queens == s.N {
			s.solution()
		}
		return
	}
	rising, falling := row+col, row-col+s.N-1
	switch {
	case s.Rows[row]:
		s.reject(row, col, SameRow)
	case s.Columns[col]:
		s.reject(row, col, SameColumn)
	case s.Rising[rising]:
		s.reject(row, col, RisingDiagonal)
	case s.Falling[falling]:
		s.reject(row, col, FallingDiagonal)
	default:
		s.Chosen[row] = col
		s.Rows[row], s.Columns[col], s.Rising[rising], s.Falling[falling] = true, true, true, true
		if s.enter(row, col) {
			s.cells(row, col+1, queens+1)
		}
		s.Rows[row], s.Columns[col], s.Rising[rising], s.Falling[falling] = false, false, false, false
		s.undo(row, col)
	}
	if s.enterEmpty(row, col) {
		s.cells(row, col+1, queens)
	}
	s.undoEmpty(row, col)
}
