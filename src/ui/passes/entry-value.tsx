import type { ReactNode } from "react";
import type { Json } from "../../kube/json.ts";
import { textLines } from "../code/line.ts";
import { Listing } from "../code/listing.tsx";
import { YamlView } from "../code/yaml-view.tsx";
import type { Row } from "../session/selection.ts";
import { unwrapped } from "./desired-row.ts";

interface EntryValueProps {
  readonly row: Row;
  readonly value: Json;
  readonly first?: number;
}

export function EntryValue({ row, value, first }: EntryValueProps): ReactNode {
  if (row === "rendered" && typeof value === "string") return <Listing lines={() => textLines(value)} first={first} />;
  return <YamlView value={row === "desired" ? (unwrapped(value) ?? value) : value} first={first} />;
}
