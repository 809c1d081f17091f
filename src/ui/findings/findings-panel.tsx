import { type ReactNode, useState } from "react";
import type { Finding } from "../../trace/finding.ts";
import { Badge } from "../primitives/badge.tsx";
import { keyed, useCapped } from "../primitives/capped.tsx";
import { Filter, matcher } from "../primitives/filter.tsx";
import { Empty } from "../primitives/notice.tsx";
import { Tabs } from "../primitives/tabs.tsx";
import { useSession } from "../session/store.ts";
import { FindingItem } from "./finding-item.tsx";
import { Roles } from "./roles.tsx";
import { bySeverity, SEVERITIES } from "./severity.ts";
import "./findings.css";

/** With more entries than this, a tab has a filter. */
const FEW = 12;

function Findings({ findings }: { readonly findings: readonly Finding[] }): ReactNode {
  const [shown, more] = useCapped(findings, 20);
  const ran = useSession((session) => session.trace !== undefined && !session.problem);
  if (findings.length === 0)
    return <Empty>{ran ? "Nothing to report." : "Findings show here once the files run."}</Empty>;
  return (
    <>
      <ul className="plain-list">
        {keyed(shown).map(({ key, item }) => (
          <FindingItem key={key} finding={item} />
        ))}
      </ul>
      {more}
    </>
  );
}

function Assumptions({ assumptions }: { readonly assumptions: readonly string[] }): ReactNode {
  const [shown, more] = useCapped(assumptions, 40);
  if (assumptions.length === 0) return <Empty>The simulation had to assume nothing about any kind.</Empty>;
  return (
    <>
      <ul className="plain-list">
        {keyed(shown).map(({ key, item }) => (
          <li key={key} className="finding">
            {item}
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}

export function FindingsPanel(): ReactNode {
  const [tab, setTab] = useState<"findings" | "roles" | "assumptions">("findings");
  const findings = bySeverity(useSession((session) => session.findings));
  const roles = useSession((session) => session.outline?.roles) ?? [];
  const assumptions = useSession((session) => session.trace?.assumptions) ?? [];
  const surprises = roles.filter(({ surprising }) => surprising).length;
  const [worst] = findings;
  const tabs = [
    {
      id: "findings",
      label: <>Findings {worst && <Badge tone={SEVERITIES[worst.severity].tone}>{findings.length}</Badge>}</>,
    },
    { id: "roles", label: <>Roles {surprises > 0 && <Badge tone="warn">{surprises} unused</Badge>}</> },
    { id: "assumptions", label: <>Assumptions {assumptions.length > 0 && <Badge>{assumptions.length}</Badge>}</> },
  ] as const;
  const [filter, setFilter] = useState("");
  const isLong = { findings, roles, assumptions }[tab].length > FEW;
  const matches = matcher(isLong ? filter : "");
  const found = {
    findings: findings.filter(({ severity, code, file, message }) =>
      matches(`${severity} ${code} ${file ?? ""} ${message}`),
    ),
    roles: roles.filter(({ object = "", range, why }) => matches(`${object} ${range.file} ${why}`)),
    assumptions: assumptions.filter(matches),
  };
  const isEmptied = isLong && found[tab].length === 0;
  return (
    <Tabs
      label="About the files"
      tabs={tabs}
      value={tab}
      onChange={setTab}
      end={isLong && <Filter label="Filter" value={filter} onChange={setFilter} />}
    >
      {isEmptied && <Empty>Nothing matches the filter.</Empty>}
      {!isEmptied && tab === "findings" && <Findings findings={found.findings} />}
      {!isEmptied && tab === "roles" && <Roles roles={found.roles} />}
      {!isEmptied && tab === "assumptions" && <Assumptions assumptions={found.assumptions} />}
    </Tabs>
  );
}
