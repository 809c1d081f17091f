/** What a cluster with Crossplane holds after it has composed one App, with a nested XR, and one claim. */

export const PASSWORD = "correct-horse-battery";
export const TOKEN = "registry-token-4711";

const base64 = (text) => Buffer.from(text).toString("base64");
const OPEN = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
const CROSSPLANE = "apiextensions.crossplane.io";

function crd(group, kind, scope, versions = ["v1"], openAPIV3Schema = OPEN) {
  const plural = `${kind.toLowerCase()}s`;
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope,
      names: { kind, plural },
      versions: versions.map((name, i) => ({ name, served: true, storage: i === 0, schema: { openAPIV3Schema } })),
    },
  };
}

export const CRDS = [
  crd(CROSSPLANE, "CompositeResourceDefinition", "Cluster", ["v1", "v2"]),
  crd(CROSSPLANE, "Composition", "Cluster"),
  crd(CROSSPLANE, "CompositionRevision", "Cluster"),
  crd("pkg.crossplane.io", "Function", "Cluster"),
  crd("example.org", "App", "Namespaced"),
  crd("example.org", "Store", "Namespaced"),
  crd("example.org", "Queue", "Namespaced"),
  crd("example.org", "XQueue", "Cluster"),
  crd("example.org", "Team", "Cluster"),
  crd("example.org", "Unrelated", "Cluster"),
  crd("cloud.example.org", "Bucket", "Namespaced"),
];

const object = (apiVersion, kind, place, rest = {}, metadata = {}) => {
  const [name, namespace] = place.split("/").reverse();
  return { apiVersion, kind, metadata: { name, namespace, ...metadata }, ...rest };
};

function xrd(kind, more) {
  const plural = `${kind.toLowerCase()}s`;
  const properties = { team: { type: "string" }, size: { type: "integer" } };
  const openAPIV3Schema = { type: "object", properties: { spec: { type: "object", properties } } };
  const versions = [{ name: "v1", served: true, referenceable: true, schema: { openAPIV3Schema } }];
  return object(`${CROSSPLANE}/v1`, "CompositeResourceDefinition", `${plural}.example.org`, {
    spec: { group: "example.org", names: { kind, plural }, versions, ...more },
  });
}

function pipeline(kind, template, step = {}) {
  const input = { apiVersion: "gotemplating.fn.crossplane.io/v1beta1", kind: "GoTemplate", source: "Inline" };
  return {
    compositeTypeRef: { apiVersion: "example.org/v1", kind },
    mode: "Pipeline",
    pipeline: [
      { step: "render", functionRef: { name: "templates" }, input: { ...input, inline: { template } }, ...step },
    ],
  };
}

const revision = (name, spec) =>
  object(
    `${CROSSPLANE}/v1`,
    "CompositionRevision",
    `${name}-1`,
    { spec: { ...spec, revision: 1 } },
    { labels: { "crossplane.io/composition-name": name, "crossplane.io/composition-hash": "1" } },
  );

/** The Team names the ConfigMap, so the second lookup shows only once the first is answered. */
const APP = `{{ $xr := .observed.composite.resource }}
{{ $team := first (dig "requiredResources" "team" "items" list .) }}
apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
kind: ExtraResources
requirements:
  team: { apiVersion: example.org/v1, kind: Team, matchName: {{ $xr.spec.team }} }
  {{- if $team }}
  settings: { apiVersion: v1, kind: ConfigMap, namespace: shop, matchLabels: { tier: {{ $team.resource.spec.tier }} } }
  {{- else }}
  fallback: { apiVersion: v1, kind: ConfigMap, namespace: shop, matchName: fallback }
  {{- end }}
{{ range dig "requiredResources" "settings" "items" list . }}
---
apiVersion: example.org/v1
kind: Store
metadata:
  annotations: { gotemplating.fn.crossplane.io/composition-resource-name: store }
spec:
  size: {{ .resource.data.size }}
{{ end }}
`;

const STORE = `apiVersion: cloud.example.org/v1
kind: Bucket
metadata:
  annotations: { gotemplating.fn.crossplane.io/composition-resource-name: bucket }
spec:
  writeConnectionSecretToRef: { name: bucket }
  forProvider:
    region: eu-west-1
    versioned: true
    size: {{ .observed.composite.resource.spec.size }}
`;

const machinery = (name, resourceRefs) => ({
  compositionRef: { name },
  compositionRevisionRef: { name: `${name}-1` },
  compositionUpdatePolicy: name === "app" ? "Manual" : "Automatic",
  resourceRefs,
});
const composed = (key, kind, name) => ({
  ownerReferences: [{ apiVersion: "example.org/v1", kind, name, uid: name, controller: true }],
  labels: { "crossplane.io/composite": "cart" },
  annotations: { "crossplane.io/composition-resource-name": key },
});
const credentials = [{ name: "registry", source: "Secret", secretRef: { namespace: "shop", name: "registry" } }];
const RBAC = "rbac.authorization.k8s.io";

function grant(user, rules) {
  const roleRef = { apiGroup: RBAC, kind: "ClusterRole", name: user };
  return [
    object(`${RBAC}/v1`, "ClusterRole", user, { rules: rules.map((rule) => ({ ...rule, verbs: ["*"] })) }),
    object(`${RBAC}/v1`, "ClusterRoleBinding", user, {
      roleRef,
      subjects: [{ apiGroup: RBAC, kind: "User", name: user }],
    }),
  ];
}

const labels = { app: "crossplane" };

export const OBJECTS = [
  object("v1", "Namespace", "shop"),
  ...grant("reader", [{ apiGroups: ["*"], resources: ["*"] }]),
  ...grant("developer", [
    { apiGroups: ["example.org", "cloud.example.org", CROSSPLANE, "pkg.crossplane.io"], resources: ["*"] },
    { apiGroups: [""], resources: ["configmaps"] },
  ]),
  object(
    "apps/v1",
    "Deployment",
    "shop/crossplane",
    {
      spec: {
        selector: { matchLabels: labels },
        template: { metadata: { labels }, spec: { containers: [{ name: "crossplane", image: "crossplane:v2.3.1" }] } },
      },
    },
    { labels },
  ),
  object(
    "pkg.crossplane.io/v1",
    "Function",
    "templates",
    { spec: { package: "xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.12.2" } },
    { annotations: { note: "from the cluster" } },
  ),
  xrd("App", { scope: "Namespaced" }),
  xrd("Store", { scope: "Namespaced" }),
  xrd("XQueue", { scope: "LegacyCluster", claimNames: { kind: "Queue", plural: "queues" } }),
  object(`${CROSSPLANE}/v1`, "Composition", "app", { spec: pipeline("App", "{{ fail `a later revision` }}") }),
  revision("app", pipeline("App", APP, { credentials })),
  revision("store", pipeline("Store", STORE)),
  revision("queue", pipeline("XQueue", "{{/* nothing yet */}}")),
  object("example.org/v1", "Team", "payments", { spec: { tier: "gold" } }),
  object("example.org/v1", "Team", "search", { spec: { tier: "silver" } }),
  object("v1", "ConfigMap", "shop/gold", { data: { size: "50" } }, { labels: { tier: "gold" } }),
  object("v1", "ConfigMap", "shop/silver", { data: { size: "5" } }, { labels: { tier: "silver" } }),
  object("v1", "ConfigMap", "shop/fallback", { data: { size: "1" } }),
  object("v1", "Secret", "shop/registry", { data: { token: base64(TOKEN) } }),
  object("v1", "Secret", "shop/bucket", { data: { password: base64(PASSWORD) } }),
  object("example.org/v1", "App", "shop/cart", {
    spec: {
      team: "payments",
      crossplane: machinery("app", [{ apiVersion: "example.org/v1", kind: "Store", name: "cart-store" }]),
    },
  }),
  object(
    "example.org/v1",
    "Store",
    "shop/cart-store",
    {
      spec: {
        size: 50,
        crossplane: machinery("store", [{ apiVersion: "cloud.example.org/v1", kind: "Bucket", name: "cart-bucket" }]),
      },
    },
    composed("store", "App", "cart"),
  ),
  object(
    "cloud.example.org/v1",
    "Bucket",
    "shop/cart-bucket",
    {
      spec: {
        writeConnectionSecretToRef: { name: "bucket" },
        forProvider: { region: "eu-west-1", versioned: true, size: 50 },
      },
      status: { atProvider: { url: `https://admin:${PASSWORD}@bucket.example.org` } },
    },
    composed("bucket", "Store", "cart-store"),
  ),
  object("example.org/v1", "Queue", "shop/jobs", {
    spec: { resourceRef: { apiVersion: "example.org/v1", kind: "XQueue", name: "jobs-x7k2p" } },
  }),
  object("example.org/v1", "XQueue", "jobs-x7k2p", {
    spec: {
      ...machinery("queue", []),
      claimRef: { apiVersion: "example.org/v1", kind: "Queue", namespace: "shop", name: "jobs" },
    },
  }),
];
