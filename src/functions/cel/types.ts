/** A static type. Lists, maps and messages have `list`, `map` or their full name; only the first two have parameters. */
export interface Type {
  readonly name: string;
  readonly parameters?: readonly Type[];
}

export const DYN: Type = { name: "dyn" };
export const BOOL: Type = { name: "bool" };
/** The type of an expression that has been reported already. It fits anywhere, so one mistake gives one error. */
export const ERROR: Type = { name: "!error!" };

export const listOf = (item: Type): Type => ({ name: "list", parameters: [item] });
export const mapOf = (key: Type, value: Type): Type => ({ name: "map", parameters: [key, value] });

export function printType({ name, parameters }: Type): string {
  return parameters ? `${name}(${parameters.map(printType).join(", ")})` : name;
}

export function isOpen(type: Type): boolean {
  return type === DYN || type === ERROR;
}

export function compatible(a: Type, b: Type): boolean {
  if (isOpen(a) || isOpen(b)) return true;
  if (a.name === "null" || b.name === "null")
    return [a, b].every(({ name }) => /\.|^(null|timestamp|duration)$/.test(name));
  return (
    a.name === b.name && (a.parameters ?? []).every((type, index) => compatible(type, b.parameters?.[index] ?? DYN))
  );
}

/** The one type that these all have, or dyn. */
export function commonType([first = DYN, ...rest]: readonly Type[]): Type {
  return rest.every((type) => printType(type) === printType(first)) ? first : DYN;
}
