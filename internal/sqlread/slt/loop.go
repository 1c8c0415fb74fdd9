package slt

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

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
	if depth == maxDepth {
		return r.errorf(rec, "loops nest more than %d deep", maxDepth)
	}
	values, ok := r.loopValues(rec, outer)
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
		r.continued = false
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

func (r *reader) loopValues(rec record, variables map[string]string) (values []string, ok bool) {
	if len(rec.words) < 3 {
		return nil, false
	}
	words := strings.Fields(r.substitute(strings.Join(rec.words[2:], " "), variables))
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
