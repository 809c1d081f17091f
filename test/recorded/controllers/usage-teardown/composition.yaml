apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: usage-teardown}
spec:
  compositeTypeRef: {apiVersion: usage-teardown.example.org/v1, kind: Stack}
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
            ---
            apiVersion: usage-teardown.example.org/v1
            kind: Network
            metadata:
              name: network
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: network
                gotemplating.fn.crossplane.io/ready: "True"
            spec: {}
            ---
            apiVersion: usage-teardown.example.org/v1
            kind: Host
            metadata:
              name: host
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: host
                gotemplating.fn.crossplane.io/ready: "True"
            spec: {}
            ---
            apiVersion: usage-teardown.example.org/v1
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
              name: host-uses-network
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: host-uses-network
                gotemplating.fn.crossplane.io/ready: "{{ if eq (getResourceCondition "Ready" (index (.observed.resources | default dict) "host-uses-network" | default dict)).Status "True" }}True{{ else }}False{{ end }}"
            spec:
              of: {apiVersion: usage-teardown.example.org/v1, kind: Network, resourceRef: {name: network}}
              by: {apiVersion: usage-teardown.example.org/v1, kind: Host, resourceRef: {name: host}}
              replayDeletion: true
            ---
            apiVersion: protection.crossplane.io/v1beta1
            kind: Usage
            metadata:
              name: agent-uses-host
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: agent-uses-host
                gotemplating.fn.crossplane.io/ready: "{{ if eq (getResourceCondition "Ready" (index (.observed.resources | default dict) "agent-uses-host" | default dict)).Status "True" }}True{{ else }}False{{ end }}"
            spec:
              of: {apiVersion: usage-teardown.example.org/v1, kind: Host, resourceSelector: {matchControllerRef: true}}
              by: {apiVersion: usage-teardown.example.org/v1, kind: Agent, resourceRef: {name: agent}}
