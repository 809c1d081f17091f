apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: stack
spec:
  compositeTypeRef: { apiVersion: shop.example.org/v1, kind: Stack }
  mode: Pipeline
  pipeline:
    - step: render
      functionRef: { name: function-go-templating }
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            apiVersion: cloud.example.org/v1
            kind: Host
            metadata:
              name: host
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: host
            spec: {}
            ---
            apiVersion: cloud.example.org/v1
            kind: Agent
            metadata:
              name: agent
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: agent
            spec: {}
            ---
            apiVersion: protection.crossplane.io/v1beta1
            kind: Usage
            metadata:
              name: agent-uses-host
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: agent-uses-host
            spec:
              of: {apiVersion: cloud.example.org/v1, kind: Host, resourceRef: {name: host}}
              by: {apiVersion: cloud.example.org/v1, kind: Agent, resourceRef: {name: agent}}
    - step: ready
      functionRef: { name: function-auto-ready }
