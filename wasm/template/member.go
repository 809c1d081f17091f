package template

import "slices"

var merges = []string{"merge", "mustMerge", "mergeOverwrite", "mustMergeOverwrite"}

// member is what a dict that the template built holds under a key. Many templates gather all that they read in one
// such dict, and without this every use of it would seem to read everything.
type member struct {
	// value is nil for a key that the dict does not have.
	value *term
	known bool
}

func (t *term) member(key string) member {
	if t.kind != callTerm && t.kind != choiceTerm && (t.kind != unknownTerm || len(t.args) != 1) {
		return member{}
	}
	found, seen := t.members[key]
	if !seen {
		found = t.findMember(key)
		if t.members == nil {
			t.members = map[string]member{}
		}
		t.members[key] = found
	}
	return found
}

func (t *term) findMember(key string) member {
	switch {
	case t.is("dict"):
		return lastPair(t.args, key, func() member { return member{known: true} })
	case t.is("set") && len(t.args) == 3:
		return lastPair(t.args[1:], key, func() member { return t.args[0].member(key) })
	case t.kind == callTerm && slices.Contains(merges, t.text):
		return t.mergedMember(key)
	case t.kind == choiceTerm:
		return t.chosenMember(key)
	case t.is("default") && len(t.args) == 2 && t.args[1].member(key).value != nil:
		return t.args[1].member(key)
	case t.kind == unknownTerm && t.args[0].member(key).value != nil:
		value := t.args[0].member(key).value
		return member{value.derive(unknownTerm, value), true}
	}
	return member{}
}

// lastPair looks among keys and values that alternate. A computed key could be any.
func lastPair(pairs []*term, key string, otherwise func() member) member {
	for i := len(pairs)/2*2 - 2; i >= 0; i -= 2 {
		if pairs[i].constant == key {
			return member{pairs[i+1], true}
		}
		if pairs[i].constant == nil {
			return member{}
		}
	}
	return otherwise()
}

func (t *term) mergedMember(key string) member {
	var values []*term
	known := false
	for _, source := range t.args {
		known = known || source.member(key).known
		if value := source.memberOrField(key); value != nil {
			values = append(values, value)
		}
	}
	switch {
	case !known || len(values) == 0:
		return member{known: known}
	case len(values) == 1:
		return member{values[0], true}
	}
	return member{call(t.text, t.pos, values...), true}
}

func (t *term) chosenMember(key string) member {
	if given, kept := t.args[1].member(key), t.args[2].member(key); given == kept {
		return given
	}
	ways := []*term{t.args[1].memberOrField(key), t.args[2].memberOrField(key)}
	for i, way := range ways {
		if way == nil {
			ways[i] = literal("nil", nil)
		}
	}
	return member{ways[0].derive(choiceTerm, t.args[0], ways[0], ways[1]), true}
}

func (t *term) memberOrField(key string) *term {
	if found := t.member(key); found.known {
		return found.value
	}
	return t.field([]string{key}, t.pos)
}
