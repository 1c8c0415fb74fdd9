package walk

import (
	"strconv"

	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
)

// withArguments returns a prepared statement with the arguments in place of ?, $1 and $name.
func withArguments(statement outline.Seq, arguments []outline.Seq) string {
	values := map[string]string{}
	for i, argument := range arguments {
		name := strconv.Itoa(i + 1)
		if argument.At(1).Is(":=", "=>") {
			name, argument = argument[0].Name(), argument[2:]
		}
		values[name] = argument.String()
		if len(argument) > 1 {
			values[name] = "(" + argument.String() + ")"
		}
	}
	var edits []outline.Edit
	var visit func(outline.Seq)
	unnamed := 0
	visit = func(run outline.Seq) {
		for i, n := range run {
			next := run.At(i + 1)
			switch {
			case n.Is("$", "?") && next.Offset == n.To && values[next.Text] != "":
				edits = append(edits, run[i:i+2].Replace(values[next.Text]))
			case n.Is("$") && values[next.Name()] != "":
				edits = append(edits, run[i:i+2].Replace(values[next.Name()]))
			case n.Is("?"):
				unnamed++
				edits = append(edits, run[i:i+1].Replace(values[strconv.Itoa(unnamed)]))
			}
			visit(n.Inner)
		}
	}
	visit(statement)
	for i := range edits {
		edits[i].From -= statement[0].Offset
		edits[i].To -= statement[0].Offset
	}
	return outline.Apply(statement.String(), edits...)
}
