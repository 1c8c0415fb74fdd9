package duckinfo

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// operator is a node of EXPLAIN (FORMAT JSON).
type operator struct {
	Name     string         `json:"name"`
	Details  map[string]any `json:"extra_info"`
	Children []operator     `json:"children"`
}

// tree turns a plan in JSON into one line for each operator, which suits a diff as boxes do not.
func tree(document string) string {
	var roots []operator
	if json.Unmarshal([]byte(document), &roots) != nil {
		return document
	}
	var text strings.Builder
	for _, root := range roots {
		root.write(&text, "")
	}
	return strings.TrimSuffix(text.String(), "\n")
}

func (o operator) write(text *strings.Builder, indent string) {
	text.WriteString(indent + strings.TrimSpace(o.Name))
	separator := ": "
	for _, key := range slices.Sorted(maps.Keys(o.Details)) {
		value := detail(o.Details[key])
		if value != "" && !strings.Contains(strings.ToLower(key), "cardinality") {
			fmt.Fprintf(text, "%s%s=%s", separator, strings.ToLower(strings.Trim(key, "_")), value)
			separator = "; "
		}
	}
	text.WriteString("\n")
	for _, child := range o.Children {
		child.write(text, indent+"  ")
	}
}

func detail(value any) string {
	items, ok := value.([]any)
	if !ok {
		return strings.Join(strings.Fields(fmt.Sprint(value)), " ")
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = detail(item)
	}
	return strings.Join(texts, ", ")
}
