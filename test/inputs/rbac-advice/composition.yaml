apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: { name: app }
spec:
  compositeTypeRef: { apiVersion: example.org/v1, kind: App }
  mode: Pipeline
  pipeline:
    - step: a
      functionRef: { name: function-go-templating }
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            ---
            apiVersion: v1
            kind: Event
            metadata:
              annotations: {gotemplating.fn.crossplane.io/composition-resource-name: e, gotemplating.fn.crossplane.io/ready: "True"}
            ---
            apiVersion: coordination.k8s.io/v1
            kind: Lease
            metadata:
              annotations: {gotemplating.fn.crossplane.io/composition-resource-name: l, gotemplating.fn.crossplane.io/ready: "True"}
            ---
            apiVersion: rbac.authorization.k8s.io/v1
            kind: Role
            metadata:
              annotations: {gotemplating.fn.crossplane.io/composition-resource-name: r, gotemplating.fn.crossplane.io/ready: "True"}
            ---
            apiVersion: rbac.authorization.k8s.io/v1
            kind: RoleBinding
            metadata:
              annotations: {gotemplating.fn.crossplane.io/composition-resource-name: rb, gotemplating.fn.crossplane.io/ready: "True"}
