// Backtrack counts, lists and solves N-queens, works with permutations, and
// draws the search trees behind both. Run "backtrack help" for its commands.
package main

import (
	"os"

	"github.com/backtrack/backtrack/internal/cli"
)

func main() { os.Exit(cli.Main()) }
