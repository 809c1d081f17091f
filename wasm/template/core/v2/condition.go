// Package v2 stands in for Crossplane's condition type. Its name matters: templates' errors spell out `v2.Condition`.
package v2

import v1 "fixpoint/wasm/template/core/v1"

type (
	// ConditionType is what a condition is about, such as Ready.
	ConditionType string
	// ConditionReason is why a condition has its status.
	ConditionReason string
)

// Condition is what getResourceCondition returns. Printing one shows its fields in this order.
type Condition struct {
	Type               ConditionType      `json:"type"`
	Status             v1.ConditionStatus `json:"status"`
	LastTransitionTime v1.Time            `json:"lastTransitionTime"`
	Reason             ConditionReason    `json:"reason"`
	Message            string             `json:"message,omitempty"`
	ObservedGeneration int64              `json:"observedGeneration,omitempty"`
}
