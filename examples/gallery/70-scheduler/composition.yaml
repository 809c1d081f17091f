apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: workload
spec:
  compositeTypeRef:
    apiVersion: demo.example.org/v1
    kind: Workload
  mode: Pipeline
  pipeline:
    - step: schedule
      functionRef:
        name: function-go-templating
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            {{- $xr := getCompositeResource . }}
            apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
            kind: ExtraResources
            requirements:
              clusters:
                apiVersion: fleet.example.org/v1
                kind: Cluster
                matchLabels: {}
              replicas:
                apiVersion: fleet.example.org/v1
                kind: Replica
                matchLabels: {}

            {{- /* A Replica stays where it is. A new one takes the first Cluster, by name, with a free slot. */}}
            {{- $chosen := dig "resources" "replica" "resource" "spec" "cluster" "" .observed }}
            {{- $free := list }}
            {{- range $cluster := getExtraResources . "clusters" }}
              {{- $name := $cluster.resource.metadata.name }}
              {{- $used := 0 }}
              {{- range getExtraResources $ "replicas" }}
                {{- if eq .resource.spec.cluster $name }}{{ $used = add1 $used }}{{ end }}
              {{- end }}
              {{- if and (eq $cluster.resource.spec.region $xr.spec.region) (lt $used (int $cluster.resource.spec.slots)) }}
                {{- $free = append $free $name }}
              {{- end }}
            {{- end }}
            {{- $chosen = $chosen | default (first (sortAlpha $free)) }}

            {{- if $chosen }}
            ---
            apiVersion: fleet.example.org/v1
            kind: Replica
            metadata:
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: replica
                gotemplating.fn.crossplane.io/ready: "True"
            spec:
              cluster: {{ $chosen }}
            {{- end }}
            ---
            apiVersion: demo.example.org/v1
            kind: Workload
            metadata:
              annotations:
                gotemplating.fn.crossplane.io/ready: "{{ if $chosen }}True{{ else }}False{{ end }}"
            status:
              cluster: {{ $chosen | default "unschedulable" }}
