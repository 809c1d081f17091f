import * as z from "zod";
import { goEnum, goStruct, objectFields } from "../sdk/input-schema.ts";

export const inputSchema = goStruct("v1beta1.GoTemplate", {
  ...objectFields,
  source: goEnum("v1beta1.TemplateSource", ["Inline", "FileSystem", "Environment"]).describe("Where the template is."),
  inline: goStruct("v1beta1.TemplateSourceInline", {
    template: z.string().describe("The template."),
    templates: z.array(z.string()).describe("Templates, joined into one with `---` lines. Ignored beside `template`."),
  }).describe("For the Inline source."),
  fileSystem: goStruct("v1beta1.TemplateSourceFileSystem", {
    dirPath: z.string().describe("A folder in the function's image. Its files are joined, in order of name."),
  }).describe("For the FileSystem source."),
  environment: goStruct("v1beta1.TemplateSourceEnvironment", {
    key: z.string().describe("The top-level key of the environment that holds the template."),
  }).describe("For the Environment source."),
  delims: goStruct("v1beta1.Delims", {
    left: z.string().describe("What opens an action, in place of `{{`."),
    right: z.string().describe("What closes an action, in place of `}}`."),
  }).describe("Other delimiters. They apply only when both are set."),
  options: z.array(z.string()).describe("Options of text/template: `missingkey=` default, invalid, zero or error."),
  ttl: z.string().describe("How long the response stays valid, such as `90s`. The default is `1m`."),
});

export type Input = z.infer<typeof inputSchema>;
