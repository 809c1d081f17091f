package template

// entryOverhead keeps a flood of tiny entries within the budget too.
const entryOverhead = 256

// cache keeps recently used values in two generations, and drops the older when the newer outgrows the budget.
type cache[K comparable, V any] struct {
	budget, used int
	young, old   map[K]sized[V]
}

type sized[V any] struct {
	value V
	size  int
}

func newCache[K comparable, V any](budget int) *cache[K, V] {
	return &cache[K, V]{budget: budget / 2, young: map[K]sized[V]{}}
}

func (c *cache[K, V]) get(key K) (V, bool) {
	if entry, found := c.young[key]; found {
		return entry.value, true
	}
	entry, found := c.old[key]
	if found {
		c.put(key, entry.value, entry.size)
	}
	return entry.value, found
}

func (c *cache[K, V]) put(key K, value V, size int) {
	if c.used+size > c.budget {
		c.old, c.young, c.used = c.young, map[K]sized[V]{}, 0
	}
	c.young[key] = sized[V]{value, size}
	c.used += size + entryOverhead
}
