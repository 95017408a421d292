package textbook

// bits is flags with each array held in the bits of one word, so that one test
// reads all three flags. The 2n-1 diagonals need 64-bit words from n = 17, and
// fill them at n = 32.
func (s *search) bits(row int) {
	if row == s.N {
		s.solution()
		return
	}
	taken := &s.Words
	for col := range s.N {
		column, rising, falling := bit(col), bit(row+col), bit(row-col+s.N-1)
		if taken.Columns&column|taken.Rising&rising|taken.Falling&falling != 0 {
			s.rejectAttacked(row, col)
			continue
		}
		s.Chosen[row] = col
		taken.toggle(column, rising, falling)
		if s.enter(row, col) {
			s.bits(row + 1)
		}
		taken.toggle(column, rising, falling)
		s.undo(row, col)
	}
}

func bit(i int) uint64 { return 1 << (i & 63) }

// toggle sets clear bits and clears set ones, so a second call undoes the first.
func (w *Words) toggle(column, rising, falling uint64) {
	w.Columns ^= column
	w.Rising ^= rising
	w.Falling ^= falling
}
