package slt

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sys/textfile"
)

const maxLoopDepth = 16

// follow carries out the records, with the loop variables set.
func (r *reader) follow(records []record, variables map[string]string, depth int) error {
	wanted := true
	for i := 0; i < len(records) && !r.halted; i++ {
		rec := records[i]
		if r.steps++; r.steps > 20*MaxRecords || len(r.Records) > MaxRecords || r.bytes > textfile.MaxSize {
			return r.errorf(rec, "with its loops unrolled, the file has more than %d records or %d MiB of SQL", MaxRecords, textfile.MaxSize>>20)
		}
		switch name := rec.word(0); {
		case name == "skipif" || name == "onlyif":
			wanted = wanted && r.holds(rec, variables) == (name == "onlyif")
			continue
		case name == "mode" && (rec.word(1) == "skip" || rec.word(1) == "unskip"):
			r.muted = rec.word(1) == "skip"
		case opensLoop(rec):
			end := loopEnd(records, i)
			if end < 0 {
				return r.errorf(rec, "this %s has no endloop", name)
			}
			if err := r.loop(rec, records[i+1:end], variables, depth); err != nil {
				return err
			}
			i = end
		case r.muted || !wanted, name == "hash-threshold", name == "control", name == "subtest", name == "tags", name == "reset":
		case name == "halt":
			r.halted = true
		case rec.holdsSQL():
			if err := r.add(rec, variables); err != nil {
				return err
			}
		case name == "require" || name == "mode":
			r.Skipped[strings.TrimSpace(name+" "+rec.word(1))]++
		default:
			r.Skipped[name]++
		}
		wanted = true
	}
	return nil
}

func (r *reader) add(rec record, variables map[string]string) error {
	switch {
	case rec.word(1) == "error" || rec.word(1) == "maybe":
		r.Skipped[rec.word(0)+" "+rec.word(1)]++
		return nil
	case strings.TrimSpace(rec.sql) == "":
		return r.errorf(rec, "this %s has no SQL on the next line", rec.word(0))
	case r.flavour.Connections && !slices.Contains([]string{"", "nosort", "rowsort", "valuesort", "sort"}, rec.word(2)) && rec.word(1) != "count":
		r.Skipped["named connection"]++ // its SQL runs on the only one
	}
	sql := substitute(rec.sql, variables)
	r.Records, r.bytes = append(r.Records, Record{rec.line, sql}), r.bytes+len(sql)
	return nil
}

var variable = regexp.MustCompile(`\$?\{\w+\}|\$?__TEST_DIR__`)

func substitute(text string, variables map[string]string) string {
	room := textfile.MaxSize
	return variable.ReplaceAllStringFunc(text, func(use string) string {
		if value, ok := variables[strings.Trim(use, "${}")]; ok && room > 0 {
			room -= len(value)
			return value
		}
		return use
	})
}

var comparison = regexp.MustCompile(`^(\w+)(<>|<=|>=|<|>|=)(.*)$`)

// holds evaluates a condition: the name of an engine, or comparisons of loop variables.
func (r *reader) holds(rec record, variables map[string]string) bool {
	if len(rec.words) < 2 {
		return false
	}
	for term := range strings.SplitSeq(rec.words[1], "&&") {
		m := comparison.FindStringSubmatch(term)
		if m == nil {
			return strings.EqualFold(term, r.engine)
		}
		order := strings.Compare(variables[m[1]], m[3])
		if x, err := strconv.Atoi(variables[m[1]]); err == nil {
			y, _ := strconv.Atoi(m[3])
			order = cmp.Compare(x, y)
		}
		if !strings.Contains(m[2], []string{"<", "=", ">"}[order+1]) {
			return false
		}
	}
	return true
}

func opensLoop(rec record) bool {
	return slices.Contains([]string{"loop", "foreach", "concurrentloop", "concurrentforeach"}, rec.word(0))
}

func loopEnd(records []record, start int) int {
	depth := 0
	for i := start; i < len(records); i++ {
		if opensLoop(records[i]) {
			depth++
		} else if records[i].word(0) == "endloop" {
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

func (r *reader) loop(rec record, body []record, outer map[string]string, depth int) error {
	if depth == maxLoopDepth {
		return r.errorf(rec, "loops nest more than %d deep", maxLoopDepth)
	}
	values, ok := loopValues(rec, outer)
	if !ok || strings.HasPrefix(rec.word(0), "concurrent") {
		r.Skipped[rec.word(0)]++
		return nil
	}
	for _, value := range values {
		variables, names := maps.Clone(outer), strings.Split(rec.words[1], ",")
		for i, part := range strings.SplitN(value, ",", len(names)) {
			variables[names[i]] = part
		}
		if r.steps++; r.steps > 20*MaxRecords || len(values) > MaxRecords {
			return r.errorf(rec, "with its loops unrolled, the file has more than %d records", MaxRecords)
		}
		if err := r.follow(body, variables, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// typeLists are the names that foreach expands.
var typeLists = map[string]string{
	"<signed>":   "tinyint smallint integer bigint hugeint",
	"<unsigned>": "utinyint usmallint uinteger ubigint uhugeint",
	"<integral>": "<signed> <unsigned>",
	"<numeric>":  "<integral> float double",
	"<alltypes>": "<numeric> bool interval varchar",
}

func loopValues(rec record, variables map[string]string) (values []string, ok bool) {
	if len(rec.words) < 3 {
		return nil, false
	}
	words := strings.Fields(substitute(strings.Join(rec.words[2:], " "), variables))
	if strings.HasSuffix(rec.word(0), "loop") && len(words) == 2 {
		from, errFrom := strconv.Atoi(words[0])
		to, errTo := strconv.Atoi(words[1])
		for i := from; i < to && len(values) <= MaxRecords; i++ {
			values = append(values, strconv.Itoa(i))
		}
		return values, errFrom == nil && errTo == nil
	}
	for len(words) > 0 && len(values) <= MaxRecords {
		word := words[0]
		switch words = words[1:]; {
		case typeLists[word] != "":
			words = append(strings.Fields(typeLists[word]), words...)
		case len(word) > 2 && word[0] == '<' && word[len(word)-1] == '>':
			return nil, false
		case word[0] == '!' && slices.Contains(values, word[1:]):
			values = slices.DeleteFunc(values, func(v string) bool { return v == word[1:] })
		default:
			values = append(values, word)
		}
	}
	return values, !strings.HasSuffix(rec.word(0), "loop")
}
