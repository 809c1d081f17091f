// Package v1 stands in for two Kubernetes types. Its name matters: templates' errors spell out `v1.ConditionStatus`.
package v1

import (
	"encoding/json"
	"time"
)

// ConditionStatus is True, False or Unknown.
type ConditionStatus string

// Time is written in whole seconds, and as null when it is not set.
type Time struct{ time.Time }

// MarshalJSON implements json.Marshaler.
func (t Time) MarshalJSON() ([]byte, error) {
	if t.IsZero() {
		return []byte("null"), nil
	}
	return json.Marshal(t.UTC().Format(time.RFC3339))
}

// UnmarshalJSON implements json.Unmarshaler.
func (t *Time) UnmarshalJSON(data []byte) error {
	var text *string
	if err := json.Unmarshal(data, &text); err != nil || text == nil {
		return err
	}
	parsed, err := time.Parse(time.RFC3339, *text)
	t.Time = parsed.UTC()
	return err
}
