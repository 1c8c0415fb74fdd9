package slt

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sys/textfile"
)

// maxDepth is how deep loops and includes may nest.
const maxDepth = 16

// follow carries out the records, with the loop variables set.
func (r *reader) follow(records []record, variables map[string]string, depth int) error {
	wanted := true
	for i := 0; i < len(records) && !r.halted && !r.continued; i++ {
		rec := records[i]
		if r.steps++; r.steps > 20*MaxRecords || len(r.Records) > MaxRecords || r.bytes > textfile.MaxSize {
			return r.errorf(rec, "with its loops unrolled, the file has more than %d records or %d MiB of SQL", MaxRecords, textfile.MaxSize>>20)
		}
		switch name := rec.word(0); {
		case name == "skipif" || name == "onlyif":
			wanted = wanted && r.holds(rec, variables) == (name == "onlyif")
			continue
		case name == "mode" && rec.word(1) == "skip" && wanted:
			r.muted++
		case name == "mode" && rec.word(1) == "unskip" && wanted:
			r.muted = max(0, r.muted-1)
		case r.muted > 0 && rec.holdsSQL():
			r.Skipped["mode skip"]++
		case r.muted > 0, name == "endloop":
		case opensLoop(rec):
			end := loopEnd(records, i)
			if end < 0 {
				return r.errorf(rec, "this %s has no endloop", name)
			}
			if err := r.loop(rec, records[i+1:end], variables, depth); err != nil {
				return err
			}
			i = end
		case !wanted, name == "hash-threshold", name == "control", name == "subtest", name == "tags", name == "reset":
		case name == "halt":
			r.halted = true
		case name == "continue":
			if len(variables) == 0 {
				return r.errorf(rec, "this continue is in no loop")
			}
			r.continued = true
		case name == "include":
			if err := r.include(rec, variables, depth); err != nil {
				return err
			}
		case name == "set" && rec.word(1) == "variable" && len(rec.words) == 4:
			r.set(rec.words[2], r.substitute(rec.words[3], variables))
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
	sql := r.substitute(rec.sql, variables)
	r.Records, r.bytes = append(r.Records, Record{rec.line, sql}), r.bytes+len(sql)
	return nil
}

var variable = regexp.MustCompile(`\$?\{\w+\}|\$?__(TEST_DIR|WORKING_DIRECTORY)__`)

// set gives a variable its value. <variable:name> stands for that of a variable in SQL, which is not
// known before the file runs; SQL that uses it is then sent as it stands.
func (r *reader) set(name, value string) {
	if strings.HasPrefix(value, "<variable:") {
		r.Skipped["set variable from SQL"]++
		delete(r.variables, name)
		return
	}
	r.variables[name] = value
}

func (r *reader) substitute(text string, variables map[string]string) string {
	room := textfile.MaxSize
	return variable.ReplaceAllStringFunc(text, func(use string) string {
		name := strings.Trim(use, "${}")
		value, ok := variables[name]
		if !ok {
			value, ok = r.variables[name]
		}
		if ok && room > 0 {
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
