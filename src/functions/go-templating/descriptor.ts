import type { FunctionDescriptor, LanguageDescriptor } from "../descriptor.ts";

const PLAIN_KEY = /^[a-z_]\w*$/i;

const language: LanguageDescriptor = {
  id: "template",
  name: "Go template",
  extensions: [".tmpl", ".gotmpl", ".tpl"],
  binary: "template",
  comments: { blockComment: ["{{/*", "*/}}"] },
  highlighting: { start: "yaml" },
  plainKey: PLAIN_KEY,
  spellPath(_root, path) {
    const cut = path.findIndex((part) => typeof part !== "string" || !PLAIN_KEY.test(part));
    if (cut < 0) return `.${path.join(".")}`;
    const keys = path.slice(cut).map((part) => JSON.stringify(part));
    return `(index .${path.slice(0, cut).join(".")} ${keys.join(" ")})`;
  },
  exampleExpression: "{{ .observed.composite.resource.spec | toYaml }}",
};

export const goTemplating: FunctionDescriptor = {
  name: "function-go-templating",
  folder: "go-templating",
  package: "xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.12.2",
  inputGroups: ["gotemplating.fn.crossplane.io"],
  inputKind: "GoTemplate",
  language,
  code: {
    inline: [
      ["inline", "template"],
      ["inline", "templates"],
    ],
    directory: ["fileSystem", "dirPath"],
    embedded: true,
  },
  readsLookupsFrom: ["resources", "extraResources"],
  advice: {
    unservedLookup: "A selector without a namespace is also sent under the old name, extra_resources, which works.",
    realRender:
      "The real function-go-templating reads `FileSystem` templates from its own image, so they must be in that image.",
  },
};
