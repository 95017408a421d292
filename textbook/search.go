package textbook

import (
	"slices"
	"sync/atomic"

	"github.com/backtrack/backtrack"
)

// A search is one run of a method.
type search struct {
	State
	method   Method
	wholeRow uint64 // a bit for each column
	found    func([]int) bool
	observe  Observer

	// What a Task adds. Each is nil unless the search needs it.
	items   []int
	given   []Square
	blocked [][]bool

	// watched is set if there is an observer or the search has been stopped. While it
	// is clear, the search checks nothing else.
	watched atomic.Bool
	stopped atomic.Bool
	depth   int
	entered Move
}

func newSearch(task Task, found func([]int) bool, observe Observer) *search {
	method, n, k := task.Method, task.N, task.K
	s := &search{method: method, wholeRow: 1<<n - 1, found: found, observe: observe}
	s.watched.Store(observe != nil)
	s.N, s.K, s.Chosen = n, k, make([]int, n)
	switch method {
	case Permutations:
		s.Chosen, s.Used = s.Chosen[:k], make([]bool, n)
	case Combinations, Subsets:
		s.Chosen = s.Chosen[:0]
	case Cells:
		s.Rows = make([]bool, n)
		fallthrough
	case Flags:
		diagonals := max(2*n-1, 0)
		s.Columns, s.Rising, s.Falling = make([]bool, n), make([]bool, diagonals), make([]bool, diagonals)
	}
	if task.hasRepeats() {
		s.items = task.Items
	}
	if task.hasBoard() {
		s.given, s.blocked = task.Given, slices.Collect(slices.Chunk(make([]bool, n*n), n))
		for _, square := range task.Blocked {
			s.blocked[square.Row][square.Column] = true
		}
	}
	return s
}

func (s *search) run() {
	if !s.emit(Event{Kind: backtrack.Enter}) {
		return
	}
	switch repeats := s.items != nil; {
	case s.method == Permutations && repeats:
		s.distinctPermutations(0)
	case s.method == Permutations:
		s.permutations(0)
	case s.method == Combinations && repeats:
		s.distinctCombinations(0)
	case s.method == Combinations:
		s.combinations(0)
	case s.method == Subsets && repeats:
		s.distinctSubsets(0)
	case s.method == Subsets:
		s.subsets(0)
	case s.method == Scan:
		s.scan(0)
	case s.blocked != nil:
		s.board(0)
	case s.method == Flags:
		s.flags(0)
	case s.method == Bits:
		s.bits(0)
	case s.method == Cells:
		s.cells(0, 0, 0)
	case s.method == Bitboard:
		s.bitboard(0, Words{})
	}
}

// stop makes every later enter return false, so the recursion soon unwinds.
func (s *search) stop() {
	s.stopped.Store(true)
	s.watched.Store(true)
}

func (s *search) solution() {
	if s.watched.Load() {
		s.emit(Event{Kind: backtrack.Solution, Depth: s.depth, Move: s.entered})
	}
	if s.found != nil && !s.stopped.Load() && !s.found(s.Chosen) {
		s.stop()
	}
}

// The functions below are small enough to be inlined. So, in a search that nobody
// watches, each costs only one branch that is easy to predict.

func (s *search) enter(row, col int) bool {
	return !s.watched.Load() || s.traceEnter(row, col, false)
}

func (s *search) undo(row, col int) {
	if s.watched.Load() {
		s.traceUndo(row, col, false)
	}
}

func (s *search) reject(row, col int, reason backtrack.Reason) {
	if s.watched.Load() {
		s.traceReject(row, col, false, reason)
	}
}

// rejectAttacked is reject for a method that does not learn the reason.
func (s *search) rejectAttacked(row, col int) {
	if s.watched.Load() {
		s.traceAttacked(row, col)
	}
}

// enterEmpty, undoEmpty and rejectEmpty are for the move that leaves a square
// empty, or a number out.
func (s *search) enterEmpty(row, col int) bool {
	return !s.watched.Load() || s.traceEnter(row, col, true)
}

func (s *search) undoEmpty(row, col int) {
	if s.watched.Load() {
		s.traceUndo(row, col, true)
	}
}

func (s *search) rejectEmpty(row, col int, reason backtrack.Reason) {
	if s.watched.Load() {
		s.traceReject(row, col, true, reason)
	}
}

// enterWords and undoWords are for a method whose state is in its arguments.
func (s *search) enterWords(row int, words Words) bool {
	return !s.watched.Load() || s.traceEnterWords(row, words)
}

func (s *search) undoWords(row int, words Words) {
	if s.watched.Load() {
		s.traceUndoWords(row, words)
	}
}
