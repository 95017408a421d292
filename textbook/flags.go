package textbook

// flags puts a queen in each row, and keeps a flag for every column and every
// diagonal that holds one. A board has n columns, but 2n-1 diagonals each way.
func (s *search) flags(row int) {
	if row == s.N {
		s.solution()
		return
	}
	for col := range s.N {
		rising, falling := row+col, row-col+s.N-1
		switch {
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
				s.flags(row + 1)
			}
			s.Columns[col], s.Rising[rising], s.Falling[falling] = false, false, false
			s.undo(row, col)
		}
	}
}
