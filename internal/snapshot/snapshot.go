// Package snapshot writes any Go value as text, so that it can be compared with
// what it was before, or with a value in another process. Unlike package fmt, it
// never writes an address.
package snapshot

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Deep writes a value with all that it points to. It leaves out what a search does not
// usually restore: spare capacity, and the entries of a map that hold a zero value.
func Deep(value any) string {
	return string((&writer{seen: map[pointer]int{}}).append(nil, reflect.ValueOf(value)))
}

// Shallow is [Deep], but it does not follow pointers. Checkpoints hold a hash of this
// text, so its form must never change.
func Shallow(value any) string { return string(new(writer).append(nil, reflect.ValueOf(value))) }

// Whole is [Deep], but it leaves nothing out, and names the type of what an interface
// holds. It fails on what it cannot see into, such as a function. Checkpoints hold a
// hash of this text, so its form must never change.
func Whole(value any) ([]byte, error) {
	w := writer{seen: map[pointer]int{}, whole: true, hidden: new(error)}
	text := w.append(nil, reflect.ValueOf(&value).Elem())
	return text, *w.hidden
}

type writer struct {
	seen   map[pointer]int // in the order met; nil if pointers are not followed
	whole  bool
	hidden *error // names what Whole could not see into
}

type pointer struct {
	address uintptr
	to      reflect.Type
}

func (w *writer) append(text []byte, v reflect.Value) []byte {
	switch kind := v.Kind(); {
	case !v.IsValid():
		return append(text, "nil"...)
	case v.CanInt():
		return strconv.AppendInt(text, v.Int(), 10)
	case v.CanUint():
		return strconv.AppendUint(text, v.Uint(), 10)
	case v.CanFloat():
		return strconv.AppendFloat(text, v.Float()+0, 'g', -1, 64) // adding 0 turns -0 into 0
	case v.CanComplex():
		return fmt.Append(text, v.Complex())
	case kind == reflect.Bool:
		return strconv.AppendBool(text, v.Bool())
	case kind == reflect.String:
		return strconv.AppendQuote(text, v.String())
	case kind == reflect.Interface:
		if w.whole && !v.IsNil() {
			text = fmt.Appendf(text, "(%v)", v.Elem().Type())
		}
		return w.append(text, v.Elem())
	case kind == reflect.Struct:
		return appendList(text, "{}", v.NumField(), func(text []byte, i int) []byte {
			if w.seen != nil && !w.whole { // renaming a field must not spoil a checkpoint
				text = append(append(text, v.Type().Field(i).Name...), ':')
			}
			return w.append(text, v.Field(i))
		})
	case kind == reflect.Slice || kind == reflect.Array:
		return appendList(text, "[]", v.Len(), func(text []byte, i int) []byte { return w.append(text, v.Index(i)) })
	case w.seen == nil || kind != reflect.Map && kind != reflect.Pointer:
		if w.whole && !v.IsZero() {
			*w.hidden = fmt.Errorf("a value of type %v cannot be compared", v.Type())
		}
		return append(text, '_')
	}

	p := pointer{v.Pointer(), v.Type()}
	if number, seen := w.seen[p]; seen && !v.IsNil() {
		return fmt.Appendf(text, "#%d", number)
	}
	if !v.IsNil() {
		w.seen[p] = len(w.seen)
	}
	if v.Kind() == reflect.Pointer {
		return w.append(text, v.Elem())
	}
	return w.appendMap(text, v)
}

func appendList(text []byte, brackets string, length int, item func([]byte, int) []byte) []byte {
	text = append(text, brackets[0])
	for i := range length {
		if i > 0 {
			text = append(text, ' ')
		}
		text = item(text, i)
	}
	return append(text, brackets[1])
}

func (w *writer) appendMap(text []byte, v reflect.Value) []byte {
	type entry struct {
		key   string
		value reflect.Value
	}
	var entries []entry
	for i := v.MapRange(); i.Next(); {
		if value := i.Value(); w.whole || !value.IsZero() || value.Type().Size() == 0 {
			// The order of a map is random, so a key must not change the numbers of pointers.
			key := (&writer{seen: map[pointer]int{{v.Pointer(), v.Type()}: 0}, whole: w.whole, hidden: w.hidden}).append(nil, i.Key())
			entries = append(entries, entry{string(key), value})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.key, b.key) })
	return appendList(append(text, "map"...), "[]", len(entries), func(text []byte, i int) []byte {
		return w.append(append(append(text, entries[i].key...), ':'), entries[i].value)
	})
}

// Excerpts returns the parts of two long texts that are around their first difference.
func Excerpts(a, b string) (string, string) {
	const margin = 60
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	cut := func(text string) string {
		if len(text) > same+margin {
			text = text[:same+margin] + "..."
		}
		if same > margin {
			text = "..." + text[same-margin:]
		}
		return strings.ToValidUTF8(text, "")
	}
	return cut(a), cut(b)
}
