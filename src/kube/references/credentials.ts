import { groupOf, identityOf } from "../identity.ts";
import { type JsonObject, objectAt, stringAt } from "../json.ts";

export const CONFIG_REFERENCE = ["spec", "providerConfigRef"] as const;

/** A ProviderConfig of `helm.m.crossplane.io` serves that group, and one of `aws.upbound.io` all those below it. */
const serves = (config: JsonObject, object: JsonObject): boolean =>
  `.${groupOf(identityOf(object).apiVersion)}`.endsWith(`.${groupOf(identityOf(config).apiVersion)}`);

function secretKey(owner: JsonObject, reference: JsonObject | undefined): string | undefined {
  const namespace = stringAt(reference, "namespace") ?? identityOf(owner).namespace;
  return reference && `${namespace}/${stringAt(reference, "name")}`;
}

/**
 * Finds the resource whose connection Secret an object's ProviderConfig logs in with, as a Helm release needs the
 * cluster that it goes to.
 */
export function credentialWriters(objects: readonly JsonObject[]): (object: JsonObject) => JsonObject | undefined {
  const writers = new Map(
    objects.map((each) => [secretKey(each, objectAt(each, "spec", "writeConnectionSecretToRef")), each]),
  );
  const configs = new Map<string, (readonly [config: JsonObject, writer: JsonObject])[]>();
  for (const config of objects.filter(({ kind }) => String(kind).endsWith("ProviderConfig"))) {
    const credentials = objectAt(config, "spec", "credentials");
    const key = secretKey(config, objectAt(credentials, "secretRef") ?? objectAt(credentials, "connectionSecretRef"));
    const writer = key && writers.get(key);
    const { name } = identityOf(config);
    if (writer) configs.set(name, [...(configs.get(name) ?? []), [config, writer]]);
  }
  return (object) =>
    configs
      .get(stringAt(object, ...CONFIG_REFERENCE, "name") ?? "")
      ?.find(
        ([config, writer]) =>
          writer !== object &&
          serves(config, object) &&
          ["", identityOf(object).namespace].includes(identityOf(config).namespace),
      )?.[1];
}
