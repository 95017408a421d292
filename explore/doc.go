// Package explore shows a depth-first search as the tree that it is: as text, DOT, SVG,
// JSON or statistics, and as a web page that steps through it.
//
// A [Search] comes from a problem of the engine ([Of]), or from the lines that a program in
// any language printed ([ReadTrace]). [Search.Write] writes it in a [Format], and
// [Search.Serve] serves the page.
//
// Labels and states are shown as plain text in every format.
package explore
