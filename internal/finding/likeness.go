package finding

import "maps"

// mark is one thing that is known of a cause.
type mark struct{ kind, name string }

// marks returns those of a cause, with how much each tells of its bug. The step and the symptom count
// for little, since a plan that one rule has broken goes wrong in many ways, and in many later rules.
func (a *Cause) marks() map[mark]float64 {
	marks := map[mark]float64{}
	add := func(kind string, weight float64, names ...string) {
		for _, name := range names {
			if name != "" {
				marks[mark{kind, name}] = weight
			}
		}
	}
	for _, name := range a.Conditions {
		add("condition", [...]float64{scene: 1, shape: 2, decisive: 2, rare: 3, hazard: 4}[conditionNamed(name).weight], name)
	}
	add("message", 2, a.Message)
	add("frame", 1, a.Frames...)
	add("step", 1, a.Step)
	add("symptom", 1, string(a.Symptom))
	add("switch", 0.5, a.Blame...)
	return marks
}

// likeness is the share of two causes' marks, by weight, that both have. It is 0 if they share a symptom at most.
func (a *Cause) likeness(b *Cause) float64 {
	x, y := a.marks(), b.marks()
	var both, either float64
	related := false
	for m, weight := range x {
		if _, has := y[m]; has {
			both, related = both+weight, related || m.kind != "symptom"
		}
	}
	if !related {
		return 0
	}
	maps.Copy(x, y)
	for _, weight := range x {
		either += weight
	}
	return both / either
}
