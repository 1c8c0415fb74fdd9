package main

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/rules"
)

// listed is one line of a list.
type listed struct {
	Name   string   `json:"name"`
	Doc    string   `json:"doc"`
	Rule   string   `json:"rule,omitempty"`
	Guard  string   `json:"guard,omitempty"`
	Faults []string `json:"faults,omitempty"`
}

func listCommand() *cobra.Command {
	var f targetFlags
	kinds := []string{"features", "rules", "guards"}
	cmd := &cobra.Command{
		Use:       "list features|rules|guards",
		Short:     "List the features of cases, a target's rules, or the guards of the builtin rules",
		ValidArgs: kinds,
		Args:      takes("one of features, rules and guards", 1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if !slices.Contains(kinds, args[0]) {
				return fmt.Errorf("cannot list %q; use features, rules or guards", args[0])
			}
			items, err := f.list(cmd, args[0])
			if err != nil {
				return err
			}
			if f.json {
				return printJSON(cmd.OutOrStdout(), map[string][]listed{args[0]: items})
			}
			w := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, item := range items {
				fmt.Fprintln(w, strings.TrimSpace(item.Name+"\t"+item.Doc))
			}
			return w.Flush()
		},
	}
	f.addTarget(cmd, "builtin")
	addJSON(cmd, &f.json)
	return cmd
}

func (f *targetFlags) list(cmd *cobra.Command, kind string) ([]listed, error) {
	spec, err := f.spec("builtin")
	if err != nil {
		return nil, err
	}
	if kind != "features" && spec.Builtin() {
		return listBuiltin(kind), nil
	} else if kind == "guards" {
		return nil, fmt.Errorf("only the builtin target has guards")
	}
	session, err := spec.Opener(nil)(cmd.Context())
	if err != nil {
		return nil, err
	}
	defer session.Close()
	items, target := []listed{}, session.Oracle.Target
	if kind == "features" {
		for _, feature := range plan.AllFeatures() {
			if dialect := target.Dialect(); dialect == nil || !dialect.Lacks(feature.Name) {
				items = append(items, listed{Name: string(feature.Name), Doc: feature.Doc})
			}
		}
		return items, nil
	}
	for _, name := range target.Info().Switches {
		items = append(items, listed{Name: name})
	}
	for _, name := range target.Info().Mandatory {
		items = append(items, listed{Name: name, Doc: "cannot be turned off"})
	}
	return items, nil
}

func listBuiltin(kind string) (items []listed) {
	for _, r := range optimizer.Rules(rules.Batches()) {
		if kind == "rules" {
			if r.OffByDefault {
				r.Doc += " Off by default."
			}
			items = append(items, listed{Name: r.Name, Doc: r.Doc})
			continue
		}
		for _, g := range r.Guards {
			items = append(items, listed{Name: r.Name + "/" + g.Name, Doc: g.Doc, Rule: r.Name, Guard: g.Name, Faults: g.Faults})
		}
	}
	return items
}
