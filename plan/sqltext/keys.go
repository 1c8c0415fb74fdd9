package sqltext

import (
	"fmt"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/engines/trait"
	"github.com/planfuzz/planfuzz/plan"
)

// keys returns what [Dialect.With] can change, by its JSON key.
func (d *syntax) keys() map[string]setter {
	return map[string]setter{
		"has":    listKey(func(name string) error { return d.setHas(name, true) }),
		"lacks":  listKey(func(name string) error { return d.setHas(name, false) }),
		"probes": listKey(d.addProbe),
		"traits": tableKey("true or false", d.setTrait),

		"quote":             choiceKey(&d.quote, `"`, "`"),
		"types":             tableKey("strings", d.setType),
		"typed_literals":    listKey(d.addTypedLiteral),
		"date_keywords":     flagKey(&d.dateKeywords),
		"backslash_escapes": flagKey(&d.backslash),
		"like_escapes":      flagKey(&d.likeEscapes),
		"char_function":     templateKey(&d.char, 0),
		"nocase_collation":  templateKey(&d.caseless, 0),

		"functions":       tableKey("strings", d.setFunction),
		"aggregates":      tableKey("strings", d.setAggregate),
		"casts":           tableKey("strings", d.setCast),
		"cast_calls":      listKey(d.addCastCall),
		"within_group":    flagKey(&d.withinGroup),
		"ordered_ranking": flagKey(&d.orderedRanking),

		"alias_computed":    flagKey(&d.aliasComputed),
		"alias_columns":     flagKey(&d.aliasColumns),
		"alias_tables":      flagKey(&d.aliasTables),
		"qualify_clause":    flagKey(&d.hasQualify),
		"values_tables":     flagKey(&d.valuesTables),
		"set_parentheses":   flagKey(&d.setParentheses),
		"sort_outside_set":  flagKey(&d.sortOutsideSet),
		"sort_by_position":  flagKey(&d.sortByPosition),
		"lone_offset":       flagKey(&d.loneOffset),
		"offset_first":      flagKey(&d.offsetFirst),
		"recursive_columns": flagKey(&d.recursiveColumns),
		"null_order":        choiceKey(&d.nulls, "first", "last", "smallest", "largest", ""),

		"list_type":    templateKey(&d.list, 1),
		"list_value":   templateKey(&d.makeList, 1),
		"unnest":       templateKey(&d.unnest, 0),
		"set":          templateKey(&d.setting, 2),
		"declare_keys": flagKey(&d.declaresKeys),

		"plain_literals":     flagKey(&d.plain.literalCasts),
		"plain_nulls":        flagKey(&d.plain.nullCasts),
		"plain_calls":        flagKey(&d.plain.callCasts),
		"plain_data":         flagKey(&d.plain.dataCasts),
		"plain_texts":        flagKey(&d.plain.textCasts),
		"default_null_order": flagKey(&d.plain.nullOrder),
	}
}

func (d *syntax) setHas(name string, has bool) error {
	d.has[name] = has
	return CheckNames(name)
}

func (d *syntax) addProbe(name string) error {
	if err := CheckNames(name); err != nil {
		return err
	}
	if d.newProbe(construct(name)).Case.Query == nil {
		return fmt.Errorf(`there is no probe for %q: put it in "has" or "lacks"`, name)
	}
	d.probe(construct(name))
	return nil
}

func (d *syntax) setTrait(name string, has bool) error {
	t := trait.Trait(name)
	if !slices.Contains(trait.All(), t) {
		return fmt.Errorf("%q is not one of %q", name, trait.All())
	}
	d.traits = slices.DeleteFunc(d.traits, func(other trait.Trait) bool { return other == t })
	if has {
		d.traits = append(d.traits, t)
	}
	return nil
}

// anyDecimal stands in a dialect's tables for DECIMAL of any precision and scale.
const anyDecimal plan.Type = "DECIMAL"

// typeKey returns the name under which a dialect's tables hold a type.
func typeKey(t plan.Type) string {
	if t.Kind() == plan.KindDecimal {
		return string(anyDecimal)
	}
	return string(t)
}

func checkTypeKey(name string) error {
	var scalars []string
	for _, t := range plan.Types() {
		key := typeKey(t.Type)
		if t.Kind.Scalar() && t.Type != plan.NoCase && !slices.Contains(scalars, key) {
			scalars = append(scalars, key)
		}
	}
	if !slices.Contains(scalars, name) {
		return fmt.Errorf("%q is not one of the types %q", name, scalars)
	}
	return nil
}

func (d *syntax) setType(name, spelling string) error {
	if err := checkTypeKey(name); err != nil {
		return err
	}
	d.types[plan.Type(name)] = spelling
	if plan.Type(name) == anyDecimal {
		return checkTemplate(spelling, 2)
	}
	return checkTemplate(spelling, 0)
}

func (d *syntax) addTypedLiteral(name string) error {
	d.typedLiterals[name] = true
	if name == "NULL" {
		return nil
	}
	return checkTypeKey(name)
}

// callName returns the name in a key of the form "name" or "name(TYPE)".
func callName(key string) (string, error) {
	name, rest, typed := strings.Cut(key, "(")
	if !typed {
		return name, nil
	}
	argument, closed := strings.CutSuffix(rest, ")")
	if !closed {
		return "", fmt.Errorf("%q lacks its closing parenthesis", key)
	}
	return name, checkTypeKey(argument)
}

// spellable returns a function that is written by a template, or nil.
func spellable(name string) *plan.Function {
	f := plan.Lookup(plan.Op(name))
	if f == nil || f.SQL == "" || f.Op == plan.OpNot || f.Op == plan.OpBetween || f.Op == plan.OpLike {
		return nil
	}
	return f
}

func (d *syntax) setFunction(key, template string) error {
	name, err := callName(key)
	if err != nil {
		return err
	}
	f := spellable(name)
	if f == nil {
		return fmt.Errorf("%q is no function that can be spelled otherwise: docs/dialects.md lists them", name)
	}
	d.functions[key] = enclosed(template)
	return checkTemplate(template, countParts(f.SQL))
}

func (d *syntax) setAggregate(key, spelling string) error {
	name, err := callName(key)
	if err != nil {
		return err
	}
	if !isAggregate(name) {
		return fmt.Errorf("%q is no aggregate or window function: docs/dialects.md lists them", name)
	}
	d.aggregates[key] = spelling
	return checkTemplate(spelling, 0)
}

func (d *syntax) setCast(key, template string) error {
	from, to, found := strings.Cut(key, " AS ")
	if !found {
		return fmt.Errorf(`%q is not of the form "INTEGER AS BOOLEAN"`, key)
	}
	for _, name := range []string{from, to} {
		if err := checkTypeKey(name); err != nil {
			return err
		}
	}
	d.casts[key] = enclosed(template)
	return checkTemplate(template, 1)
}

func (d *syntax) addCastCall(name string) error {
	if spellable(name) == nil && !isAggregate(name) {
		return fmt.Errorf("%q is no function, aggregate or window function: docs/dialects.md lists them", name)
	}
	d.castCalls[name] = true
	return nil
}
