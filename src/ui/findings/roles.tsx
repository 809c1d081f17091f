import type { ReactNode } from "react";
import type { RoleGiven } from "../../scenario/scenario.ts";
import { Badge } from "../primitives/badge.tsx";
import { keyed, useCapped } from "../primitives/capped.tsx";
import { Empty } from "../primitives/notice.tsx";
import { PlaceLink } from "../session/place-link.tsx";

const ROLES: Record<RoleGiven["role"], string> = {
  xr: "XR",
  composition: "Composition",
  functions: "Function",
  xrd: "XRD",
  settings: "Settings",
  module: "CUE module",
  code: "Code",
  schema: "Schema",
  recorded: "Recorded",
  credentials: "Credentials",
  observed: "Observed",
  none: "No role",
  required: "In cluster",
};
const ORDER = Object.keys(ROLES);

function rank({ role, surprising }: RoleGiven): number {
  return surprising ? -1 : ORDER.indexOf(role);
}

export function Roles({ roles }: { readonly roles: readonly RoleGiven[] }): ReactNode {
  const [shown, more] = useCapped(
    roles.toSorted((a, b) => rank(a) - rank(b)),
    40,
  );
  if (roles.length === 0) return <Empty>The role of each file shows here once the files load.</Empty>;
  return (
    <>
      <ul className="plain-list">
        {keyed(shown).map(({ key, item: { role, object, range, why, surprising } }) => (
          <li key={key} className="role">
            <span>
              <Badge tone={surprising ? "warn" : role === "none" ? "neutral" : "accent"}>{ROLES[role]}</Badge>
            </span>
            <div>
              {object} <PlaceLink range={range} label={object === undefined ? range.file : undefined} />
              <p className="finding-origin">{why}</p>
            </div>
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
