import { expect, test } from "vitest";
import { codeAt, scopeIn } from "./code-at.ts";
import { completePath } from "./path-completion.ts";

const spec = { zones: [{ name: "a" }, { name: "b", cidr: "10.0.0.0/8" }], tags: { team: { owner: "x" } } };
const xr = { spec };
const SEEN = {
  template: {
    "": { observed: { composite: { resource: xr } }, requiredResources: { found: { items: [{ resource: xr }] } } },
  },
  cue: { input: xr },
  hcl: { req: { composite: xr, resource: { vpc: { status: {} } } } },
  kcl: { 'option("params")': { oxr: xr } },
};
const XR = ".observed.composite.resource";
const ZONE = ["cidr", "name"];
const ROOT = ["observed", "requiredResources"];

/** The cursor is at the `‸`. */
async function offered(syntax, marked) {
  const offset = marked.indexOf("‸");
  const found = codeAt(marked.replace("‸", ""), offset, syntax);
  if (!found) return [];
  const scope = await scopeIn(found, new Map(Object.entries(SEEN[found.language.id])));
  return completePath(marked.slice(0, offset), found.language.id, scope).map(({ label }) => label);
}

test.each([
  ["template", `{{ range ${XR}.spec.zones }}\n{{ .‸`, ZONE],
  ["template", `{{ range ${XR}.spec.zones }}{{ if .a }}{{ end }}{{ $.‸`, ROOT],
  ["template", `{{ range ${XR}.spec.zones }}{{ end }}{{ .‸`, ROOT],
  ["template", `{{ with ${XR} }}{{- with .spec -}}{{ .‸ }}{{ end }}`, ["tags", "zones"]],
  ["template", `{{ with ${XR} }}{{ else }}{{ .‸`, ROOT],
  ["template", `{{ with .absent }}{{ .‸`, []],
  [
    "template",
    `{{ $xr := getCompositeResource . }}{{ range $i, $zone := $xr.spec.zones | default list }}{{ $zone.‸`,
    ZONE,
  ],
  ["template", `{{ if true }}{{ $xr := ${XR} }}{{ end }}{{ $xr.‸`, []],
  ["template", `{{ $xr := dict }}{{ if true }}{{ $xr = ${XR} }}{{ end }}{{ $xr.‸`, ["spec"]],
  ["template", `{{ $t := index (index (getExtraResources . "found") 0).resource.spec.tags "team" }}{{ $t.‸`, ["owner"]],
  ["template", `{{ define "a" }}{{ .‸`, []],
  ["template", "{{ .observed }}\nname: a.‸", []],
  ["cue", "out: {\n a: s.‸\n let s = x.spec\n let x = input\n}", ["tags", "zones"]],
  ["cue", "a: {\n let s = input.spec\n}\nb: s.‸", []],
  ["cue", 'let s = input.spec\nfor i, z in s.zones if i > 0 {\n "\\(z.name)": {a: z.‸}\n}', ZONE],
  ["cue", "a: [for z in input.spec.zones if z.‸", ZONE],
  ["cue", "for z in input.spec.zones {}\na: {b: z.‸}", []],
  ["cue", "a: out.input.‸", ["spec"]],
  [
    "hcl",
    "resources subnet {\n template {\n body = { a = each.value.‸ }\n }\n for_each = req.composite.spec.zones\n}",
    ZONE,
  ],
  ["hcl", "resources subnet {\n for_each = req.composite.spec.tags\n name = each.‸\n}", ["key", "value"]],
  ["hcl", 'resource "vpc" {\n ready { value = self.resource.‸ }\n}', ["status"]],
  ["hcl", "resource vpc {}\nlocals { a = self.‸ }", []],
  ["hcl", "locals { a = [for z in req.composite.spec.zones : z.‸] }", ZONE],
  ["kcl", 'a = option("params")?.oxr?.‸', ["spec"]],
  ["kcl", 'spec = option("params").oxr.spec or {}\nitems = [{\n a = z.‸\n} for z in spec.zones]', ZONE],
  ["kcl", 'a = [k.‸ for k in option("params").oxr.spec.tags]', []],
  ["yaml", 'a: 1\nsource: |\n  xr = option("params").oxr\n  b = xr.‸\nc: 1', ["spec"]],
  ["yaml", `hcl: |\n  a = 1\ntemplate: |\n  {{ with ${XR} }}\n  a: {{ .‸`, ["spec"]],
  ["yaml", "hcl: |\n  a = req.‸\n", ["composite", "resource"]],
  ["yaml", "name: req.‸", []],
])("%s: %j", async (syntax, marked, expected) => {
  expect(await offered(syntax, marked)).toEqual(expected);
});
