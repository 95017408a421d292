// Package queens counts, lists, solves and checks N-queens boards.
//
// For an empty board, [Count] counts the solutions and [All] lists them, while
// [Construct] and [Random] find one for an n of millions. A [Puzzle] is a board
// with given queens, blocked squares or regions, and also checks a placement.
//
// Rows and columns count from 0. A count is a [math/big.Int], since the count for n
// = 29 does not fit in 64 bits. If its context ends, a search returns ctx.Err, and a
// sequence ends early.
package queens
