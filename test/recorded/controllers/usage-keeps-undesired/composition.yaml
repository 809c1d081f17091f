apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: usage-keeps-undesired}
spec:
  compositeTypeRef: {apiVersion: usage-keeps-undesired.example.org/v1, kind: Stack}
  mode: Pipeline
  pipeline:
    - step: render
      functionRef: {name: function-go-templating}
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            {{- if .observed.composite.resource.spec.host }}
            ---
            apiVersion: usage-keeps-undesired.example.org/v1
            kind: Host
            metadata:
              name: host
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: host
                gotemplating.fn.crossplane.io/ready: "True"
            spec: {}
            {{- end }}
            ---
            apiVersion: usage-keeps-undesired.example.org/v1
            kind: Agent
            metadata:
              name: agent
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: agent
                gotemplating.fn.crossplane.io/ready: "True"
            spec: {}
            ---
            apiVersion: protection.crossplane.io/v1beta1
            kind: Usage
            metadata:
              name: agent-uses-host
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: agent-uses-host
                gotemplating.fn.crossplane.io/ready: "{{ if eq (getResourceCondition "Ready" (index (.observed.resources | default dict) "agent-uses-host" | default dict)).Status "True" }}True{{ else }}False{{ end }}"
            spec:
              of: {apiVersion: usage-keeps-undesired.example.org/v1, kind: Host, resourceRef: {name: host}}
              by: {apiVersion: usage-keeps-undesired.example.org/v1, kind: Agent, resourceRef: {name: agent}}
