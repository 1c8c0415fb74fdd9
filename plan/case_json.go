package plan

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// A case is saved field by field under the json tags of its types, without
// the fields that are zero. An operator is {"<name>": {fields}}, and a scan
// names its table. Case files hold this form, so tags must never change.

// savedOperators lists the operators that a case can hold.
func savedOperators() []Node {
	return []Node{&Scan{}, &Values{}, &Filter{}, &Project{}, &Join{}, &AsOfJoin{}, &Aggregate{}, &Window{},
		&Distinct{}, &DistinctOn{}, &SetOp{}, &Sort{}, &Limit{}, &Unnest{}, &With{}, &Recursive{}, &CTERef{}}
}

type savedExpr struct {
	Op    Op       `json:"op"`
	Type  Type     `json:"type"`
	ID    ColumnID `json:"id"`
	Name  string   `json:"name"`
	Value Value    `json:"value"`
	Args  []*Expr  `json:"args"`
	Query Node     `json:"query"`
}

// MarshalJSON writes the whole case, so that it needs no parser to be read again.
func (c *Case) MarshalJSON() ([]byte, error) { return json.Marshal(encode(reflect.ValueOf(*c))) }

func encode(v reflect.Value) any {
	if v.Kind() == reflect.Interface {
		n := v.Interface().(Node)
		fields := encode(reflect.ValueOf(n).Elem()).(map[string]any)
		if s, ok := n.(*Scan); ok {
			fields["table"] = s.Table.Name
		}
		return map[string]any{OperatorName(n): fields}
	}
	switch x := v.Interface().(type) {
	case Value:
		return x
	case *Expr:
		return encode(reflect.ValueOf(savedExpr{x.op, x.typ, x.id, x.name, x.value, x.args, x.query}))
	}
	switch v.Kind() {
	case reflect.Pointer:
		return encode(v.Elem())
	case reflect.Slice:
		items := make([]any, v.Len())
		for i := range items {
			items[i] = encode(v.Index(i))
		}
		return items
	case reflect.Struct:
		fields := map[string]any{}
		for f, value := range v.Fields() {
			empty := value.IsZero() || (value.Kind() == reflect.Slice || value.Kind() == reflect.Map) && value.Len() == 0
			if tag := f.Tag.Get("json"); tag != "-" && !empty && f.Type != reflect.TypeFor[*Table]() {
				fields[tag] = encode(value)
			}
		}
		return fields
	}
	return v.Interface()
}

// UnmarshalJSON reads what [Case.MarshalJSON] wrote, and validates it.
func (c *Case) UnmarshalJSON(data []byte) error {
	var out Case
	if err := (decoder{&out}).decode(data, reflect.ValueOf(&out).Elem()); err != nil {
		return err
	}
	if err := Validate(&out); err != nil {
		return err
	}
	*c = out
	return nil
}

// decoder fills a case in the order of its fields: tables before the query.
type decoder struct{ c *Case }

func (d decoder) decode(data json.RawMessage, v reflect.Value) (err error) {
	switch p := v.Addr().Interface().(type) {
	case *Value:
		return p.UnmarshalJSON(data)
	case **Expr:
		*p, err = d.expr(data)
		return err
	case *Node:
		*p, err = d.node(data)
		return err
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return d.decode(data, v.Elem())
	case reflect.Slice:
		var items []json.RawMessage
		err = json.Unmarshal(data, &items)
		v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
		for i := 0; i < len(items) && err == nil; i++ {
			err = d.decode(items[i], v.Index(i))
		}
		return err
	case reflect.Struct:
		return d.fields(data, v)
	}
	if err = json.Unmarshal(data, v.Addr().Interface()); err == nil {
		if id, ok := v.Interface().(ColumnID); ok && (id < 0 || id > maxColumnID) {
			return fmt.Errorf("column id %d is out of range", id)
		}
	}
	return err
}

func (d decoder) fields(data json.RawMessage, v reflect.Value) error {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	for f, value := range v.Fields() {
		tag := f.Tag.Get("json")
		raw, ok := fields[tag]
		if !ok || tag == "-" {
			continue
		}
		delete(fields, tag)
		if f.Type == reflect.TypeFor[*Table]() {
			var name string
			if json.Unmarshal(raw, &name) != nil || d.c.Table(name) == nil {
				return fmt.Errorf("there is no table %.60s", raw)
			}
			value.Set(reflect.ValueOf(d.c.Table(name)))
		} else if err := d.decode(raw, value); err != nil {
			return err
		}
	}
	for name := range fields {
		return fmt.Errorf("unknown field %q", name)
	}
	return nil
}

func (d decoder) node(data json.RawMessage) (Node, error) {
	var tagged map[string]json.RawMessage
	if err := json.Unmarshal(data, &tagged); err != nil {
		return nil, err
	}
	for _, n := range savedOperators() {
		raw, ok := tagged[OperatorName(n)]
		if !ok || len(tagged) != 1 {
			continue
		}
		if err := d.fields(raw, reflect.ValueOf(n).Elem()); err != nil {
			return nil, err
		}
		// Building a subquery expression walks its plan before it is validated.
		if slices.Contains(Inputs(n), nil) {
			return nil, fmt.Errorf("%s has no input", OperatorName(n))
		}
		return n, nil
	}
	return nil, fmt.Errorf("%.40s is not an operator", data)
}

func (d decoder) expr(data json.RawMessage) (*Expr, error) {
	var s savedExpr
	if err := d.fields(data, reflect.ValueOf(&s).Elem()); err != nil {
		return nil, err
	}
	subquery := s.Op == OpScalar || s.Op == OpExists || s.Op == OpAny || s.Op == OpAll
	switch {
	case s.Query != nil && !subquery:
		return nil, errors.New("a function holds a subquery")
	case s.Op == OpColumn:
		return Ref(Column{s.ID, s.Name, s.Type}), nil
	case s.Op == OpLiteral:
		return Lit(s.Value, s.Type), s.Type.check()
	}
	e := build(&Expr{op: s.Op, typ: s.Type, name: s.Name, args: s.Args, query: s.Query})
	return e, e.err
}
