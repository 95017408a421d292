package queens_test

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/backtrack/backtrack/internal/testenv"
	"github.com/backtrack/backtrack/queens"
)

// TestCollection solves the public boards that docs/boards.md describes. They
// are not part of the project.
func TestCollection(t *testing.T) {
	archive := os.Getenv("BACKTRACK_TEST_BOARDS")
	if archive == "" || testing.Short() {
		t.Skip("needs BACKTRACK_TEST_BOARDS to name boards.tar.gz, and no -short")
	}
	files := readArchive(t, archive)
	expected := strings.Split(strings.Trim(files["expected.tsv"], "\n"), "\n")[1:]
	if len(expected) == 0 {
		t.Fatal("the archive lists no boards")
	}
	for _, line := range expected {
		fields := strings.Split(line, "\t")
		name, n, solvable, solutions := fields[0], must(strconv.Atoi(fields[1])), fields[2] == "yes", fields[3]
		isSlow := n > 28 || n > 18 && path.Dir(name) == "diagonals"
		if isSlow && !testenv.Full() {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := must(queens.ParsePuzzle(files[name], queens.InferRules))
			plain := readPlainly(path.Dir(name), files[name], n)
			board, err := p.Solve(t.Context())
			if solvable && (err != nil || !solves(plain, board)) || !solvable && !errors.Is(err, queens.ErrNoSolution) {
				t.Fatalf("Solve = %d, %v; solvable is %t", board, err, solvable)
			}
			if solutions == "" {
				return
			}
			if count := must(p.Count(t.Context())); count.String() != solutions {
				t.Errorf("Count = %v, want %s", count, solutions)
			}
			if one := must(p.HasOneSolution(t.Context())); one != (solutions == "1") {
				t.Errorf("HasOneSolution = %t with %s solutions", one, solutions)
			}
		})
	}
}

func readArchive(t *testing.T, name string) map[string]string {
	file := must(os.Open(name))
	defer file.Close()
	files := map[string]string{}
	archive := tar.NewReader(must(gzip.NewReader(file)))
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return files
		} else if err != nil {
			t.Fatal(err)
		}
		files[strings.TrimPrefix(path.Clean(header.Name), "boards/")] = string(must(io.ReadAll(archive)))
	}
}

var numberPair = regexp.MustCompile(`\[(\d+), ?(\d+)\]`)

// readPlainly shares nothing with ParsePuzzle, so that a misreading cannot pass.
func readPlainly(kind, text string, n int) queens.Puzzle {
	p := queens.Puzzle{N: n}
	if kind == "regions" {
		for letters := range strings.FieldsSeq(text) {
			var row []int
			for _, letter := range letters {
				row = append(row, int(letter))
			}
			p.Regions = append(p.Regions, row)
		}
		return p
	}
	listed := map[[2]int]bool{}
	for _, pair := range numberPair.FindAllStringSubmatch(text, -1) {
		listed[[2]int{must(strconv.Atoi(pair[1])), must(strconv.Atoi(pair[2]))}] = true
	}
	for i := range n * n {
		row, column := i/n, i%n
		if kind == "blocked" && listed[[2]int{row + 1, column + 1}] ||
			kind == "diagonals" && (listed[[2]int{row + column, 1}] || listed[[2]int{row - column + n - 1, 0}]) {
			p.Blocked = append(p.Blocked, queens.Square{Row: row, Column: column})
		}
	}
	return p
}
