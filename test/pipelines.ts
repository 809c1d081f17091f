/** Small scenarios for tests, as text by path. JSON is YAML too. */
export const XR =
  "apiVersion: example.org/v1\nkind: App\nmetadata: {name: demo, namespace: default}\nspec: {size: small}\n";

export function scenarioWith(steps, files = {}) {
  const spec = { compositeTypeRef: { apiVersion: "example.org/v1", kind: "App" }, mode: "Pipeline", pipeline: steps };
  const composition = {
    apiVersion: "apiextensions.crossplane.io/v1",
    kind: "Composition",
    metadata: { name: "app" },
    spec,
  };
  return { "xr.yaml": XR, "composition.yaml": `${JSON.stringify(composition, null, 2)}\n`, ...files };
}

export function templateStep(template, step = "render") {
  const input = {
    apiVersion: "gotemplating.fn.crossplane.io/v1beta1",
    kind: "GoTemplate",
    source: "Inline",
    inline: { template },
  };
  return { step, functionRef: { name: "function-go-templating" }, input };
}

export function patchStep(resources, step = "patch") {
  const input = { apiVersion: "pt.fn.crossplane.io/v1beta1", kind: "Resources", resources };
  return { step, functionRef: { name: "function-patch-and-transform" }, input };
}

export function configMapStep(data = {}, name = "settings") {
  const patches = [{ fromFieldPath: "spec.size", toFieldPath: "data.size" }];
  return patchStep([{ name, base: { apiVersion: "v1", kind: "ConfigMap", data }, patches }]);
}

export const PYTHON_STEP = { step: "python", functionRef: { name: "function-python" } };

export function functionYaml(name, image, annotations = {}) {
  const object = {
    apiVersion: "pkg.crossplane.io/v1",
    kind: "Function",
    metadata: { name, annotations },
    spec: { package: image },
  };
  return `${JSON.stringify(object, null, 2)}\n`;
}
