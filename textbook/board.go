package textbook

// board is flags with two more tests, for a board with blocked squares and given
// queens. A given queen attacks the rest of its row, so that row has no choice.
func (s *search) board(row int) {
	if row == s.N {
		s.solution()
		return
	}
	for col := range s.N {
		rising, falling := row+col, row-col+s.N-1
		switch {
		case s.blocked[row][col]:
			s.reject(row, col, BlockedSquare)
		case attackedByGiven(s.given, row, col):
			s.reject(row, col, GivenQueen)
		case s.Columns[col]:
			s.reject(row, col, SameColumn)
		case s.Rising[rising]:
			s.reject(row, col, RisingDiagonal)
		case s.Falling[falling]:
			s.reject(row, col, FallingDiagonal)
		default:
			s.Chosen[row] = col
			s.Columns[col], s.Rising[rising], s.Falling[falling] = true, true, true
			if s.enter(row, col) {
				s.board(row + 1)
			}
			s.Columns[col], s.Rising[rising], s.Falling[falling] = false, false, false
			s.undo(row, col)
		}
	}
}

func attackedByGiven(given []Square, row, col int) bool {
	for _, queen := range given {
		down, across := queen.Row-row, queen.Column-col
		itself := down == 0 && across == 0
		if !itself && (down == 0 || across == 0 || down == across || down == -across) {
			return true
		}
	}
	return false
}
