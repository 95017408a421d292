// Package textbook holds the searches that algorithms courses teach, each as
// one plain recursive function in a file of its own: permutations.go,
// combinations.go and subsets.go, then, for N-queens,
// scan.go, flags.go, bits.go, cells.go and bitboard.go. A [Task] may have
// items that repeat, or a board with given queens and blocked squares. Their searches,
// in distinct_*.go and board.go, add a test or two to the plain ones.
//
// Those files hold the algorithm and four calls that let it be watched:
//
//	s.reject    a move was refused
//	s.enter     a move was made; false means "go no deeper"
//	s.solution  the state is a solution
//	s.undo      the move was taken back
//
// Rows and columns count from 0, from the top left. Along a rising diagonal (/)
// row+column is constant, and along a falling one (\) row-column is.
package textbook
