// Package write is what the two API server binaries share: one write, as a function of the stored object and the request.
// The store, the clock and the watches are in TypeScript.
package write

import (
	"errors"
	"fmt"

	jsoniter "github.com/json-iterator/go"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Verb says how an object is written.
type Verb string

const (
	// Apply is a forced server-side apply.
	Apply Verb = "apply"
	// Update creates or replaces the object.
	Update Verb = "update"
	// Submit is an Update of a custom resource that refuses unknown fields, as kubectl's does.
	Submit Verb = "submit"
	// Overwrite is an Update that is not validated, and that writes the status too.
	Overwrite Verb = "overwrite"
)

// Request is one write. Neither object holds its managedFields.
type Request struct {
	Verb        Verb    `json:"verb"`
	Manager     string  `json:"manager"`
	Subresource string  `json:"subresource"`
	Object      Content `json:"object"`
	// Live is nil if the object does not exist, and UID is then the one that it will get.
	Live          Content                     `json:"live"`
	UID           types.UID                   `json:"uid"`
	ManagedFields []metav1.ManagedFieldsEntry `json:"managedFields"`
	// Schema and HasStatus describe a custom resource: a number from "define", and whether status is a subresource.
	Schema    int  `json:"schema"`
	HasStatus bool `json:"hasStatus"`
	// Replicas is the path of a custom resource's replica count, if it has the scale subresource.
	Replicas string `json:"replicas"`
}

// Response has either the object to store or a refusal.
type Response struct {
	Object        any                         `json:"object,omitempty"`
	ManagedFields []metav1.ManagedFieldsEntry `json:"managedFields,omitempty"`
	Refusal       *Refusal                    `json:"refusal,omitempty"`
}

// Refusal is the API server's error.
type Refusal struct {
	// Invalid is HTTP status 422.
	Invalid bool    `json:"invalid"`
	Message string  `json:"message"`
	Causes  []Cause `json:"causes,omitempty"`
}

// Cause is what is wrong with one field.
type Cause struct {
	Field   string `json:"field"`
	Message string `json:"message"`
	// Declared has the names that the schema allows in the place of one that it does not.
	Declared []string `json:"declared,omitempty"`
	// Elsewhere is a nearby field that does have that name.
	Elsewhere string `json:"elsewhere,omitempty"`
}

// Operation decodes a request, and turns an error or a panic into a refusal.
func Operation(perform func(*Request, *Types) (Response, error)) func([]byte) (any, error) {
	return func(text []byte) (answer any, err error) {
		var request Request
		if err := jsoniter.Unmarshal(text, &request); err != nil {
			return nil, err
		}
		defer func() {
			if cause := recover(); cause != nil {
				answer = Response{Refusal: &Refusal{Message: fmt.Sprintf("Internal error occurred: %v", cause)}}
			}
		}()
		var types Types
		response, err := perform(&request, &types)
		if err != nil {
			response = Response{Refusal: RefusalOf(err, types.Faults)}
		}
		return response, nil
	}
}

// RefusalOf takes the causes from an Invalid error. Any other error has the given ones.
func RefusalOf(err error, causes []Cause) *Refusal {
	var status *apierrors.StatusError
	if !apierrors.IsInvalid(err) || !errors.As(err, &status) {
		return &Refusal{Message: err.Error(), Causes: causes}
	}
	refusal := &Refusal{Invalid: true, Message: err.Error()}
	for _, cause := range status.ErrStatus.Details.Causes {
		refusal.Causes = append(refusal.Causes, Cause{Field: cause.Field, Message: cause.Message})
	}
	return refusal
}
