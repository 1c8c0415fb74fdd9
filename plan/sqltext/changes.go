package sqltext

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// With returns the dialect with some changes: a JSON object, whose keys
// docs/dialects.md lists, or an array of such objects to apply in order.
// What [Dialect.Without] took away stays away. Empty changes change nothing.
func (d *Dialect) With(changes string) (*Dialect, error) {
	if strings.TrimSpace(changes) == "" {
		return d, nil
	}
	objects, err := splitChanges(changes)
	if err != nil {
		return nil, fmt.Errorf("the changes to the %s dialect are not JSON: %w", d.name, err)
	}
	out := *d
	out.syntax, out.changes = d.clone(), slices.Clip(d.changes)
	for _, object := range objects {
		if err := out.apply(object); err != nil {
			return nil, fmt.Errorf("in the changes to the %s dialect: %w", d.name, err)
		}
		out.changes = append(out.changes, string(object))
	}
	out.lacks = out.missing()
	for name := range d.lacks {
		if d.has[name] {
			out.lacks[name] = true
		}
	}
	return &out, nil
}

// Changes returns what [Dialect.With] needs to make this dialect from the
// built-in one of its name. It is empty if that is nothing.
func (d *Dialect) Changes() string {
	if len(d.changes) < 2 {
		return strings.Join(d.changes, "")
	}
	return "[" + strings.Join(d.changes, ",") + "]"
}

func splitChanges(changes string) (objects []json.RawMessage, err error) {
	var compact bytes.Buffer
	if err := json.Compact(&compact, []byte(changes)); err != nil {
		return nil, err
	}
	if compact.Bytes()[0] != '[' {
		return []json.RawMessage{compact.Bytes()}, nil
	}
	err = json.Unmarshal(compact.Bytes(), &objects)
	return objects, err
}

func (d *syntax) apply(object json.RawMessage) error {
	var values map[string]json.RawMessage
	if json.Unmarshal(object, &values) != nil || values == nil {
		return errors.New(`want a JSON object, such as {"lacks": ["window"]}`)
	}
	keys := d.keys()
	// In this order "lacks" overrides "has", and "probes" overrides both.
	for _, key := range slices.Sorted(maps.Keys(values)) {
		set, known := keys[key]
		if !known {
			return fmt.Errorf("unknown key %q: docs/dialects.md lists the keys", key)
		}
		if err := set(values[key]); err != nil {
			return fmt.Errorf("%q: %w", key, err)
		}
	}
	return nil
}

// setter checks the JSON value of one key, and changes a dialect by it.
type setter func(value json.RawMessage) error

// decoded makes a setter that takes a T. want describes T in an error.
func decoded[T any](want string, set func(T) error) setter {
	return func(value json.RawMessage) error {
		var v *T
		if json.Unmarshal(value, &v) != nil || v == nil {
			return errors.New("want " + want)
		}
		return set(*v)
	}
}

func flagKey(field *bool) setter {
	return decoded("true or false", func(on bool) error {
		*field = on
		return nil
	})
}

func templateKey(field *string, parts int) setter {
	return decoded("a string", func(template string) error {
		*field = template
		return checkTemplate(template, parts)
	})
}

func choiceKey(field *string, choices ...string) setter {
	return decoded("a string", func(choice string) error {
		if !slices.Contains(choices, choice) {
			return fmt.Errorf("%q is not one of %q", choice, choices)
		}
		*field = choice
		return nil
	})
}

func listKey(add func(name string) error) setter {
	return decoded("a list of strings", func(names []string) error {
		for _, name := range names {
			if err := add(name); err != nil {
				return err
			}
		}
		return nil
	})
}

func tableKey[T any](want string, set func(key string, value T) error) setter {
	return decoded("an object of "+want, func(table map[string]T) error {
		for _, key := range slices.Sorted(maps.Keys(table)) {
			if err := set(key, table[key]); err != nil {
				return err
			}
		}
		return nil
	})
}
