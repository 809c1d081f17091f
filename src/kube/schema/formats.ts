const DATE = String.raw`\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])`;
const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|[01]?\d?\d)`;
const IPV4 = String.raw`(?:${OCTET}\.){3}${OCTET}`;
const IPV6 = String.raw`[\da-f.]*:[\da-f:.]+`;

const FORMATS: ReadonlyMap<string, RegExp> = new Map(
  Object.entries({
    byte: String.raw`(?:[\w+/\r\n-]*={0,2})`,
    cidr: String.raw`(?:${IPV4}|${IPV6})/\d{1,3}`,
    date: DATE,
    "date-time": String.raw`${DATE}T\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[-+]\d\d:\d\d)`,
    email: "[^@]+@[^@]+",
    ipv4: IPV4,
    ipv6: IPV6,
    uuid: String.raw`[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}`,
  }).map(([name, source]) => [name, new RegExp(`^${source}$`, "i")]),
);

/** Any text matches a format that is not in the table. */
export function matchesFormat(format: string, text: string): boolean {
  return FORMATS.get(format)?.test(text) ?? true;
}
