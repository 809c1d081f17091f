package custom

import (
	"context"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/json"

	"fixpoint/apiserver/write"
)

// CheckDefinition says why the API server would refuse to create a CRD, if it would.
func CheckDefinition(text []byte) (any, error) {
	var given v1.CustomResourceDefinition
	var crd apiextensions.CustomResourceDefinition
	err := json.Unmarshal(text, &given)
	if err == nil {
		v1.SetObjectDefaults_CustomResourceDefinition(&given)
		err = v1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(&given, &crd, nil)
	}
	if err == nil {
		if errs := validation.ValidateCustomResourceDefinition(context.Background(), &crd); len(errs) > 0 {
			err = apierrors.NewInvalid(apiextensions.Kind("CustomResourceDefinition"), crd.Name, errs)
		}
	}
	if err != nil {
		return write.Response{Refusal: write.RefusalOf(err, nil)}, nil
	}
	return write.Response{}, nil
}
