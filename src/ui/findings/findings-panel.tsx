import { type ReactNode, useState } from "react";
import type { Finding } from "../../trace/finding.ts";
import { Badge } from "../primitives/badge.tsx";
import { keyed, useCapped } from "../primitives/capped.tsx";
import { Empty } from "../primitives/notice.tsx";
import { Tabs } from "../primitives/tabs.tsx";
import { useSession } from "../session/store.ts";
import { FindingItem } from "./finding-item.tsx";
import { Roles } from "./roles.tsx";
import { bySeverity, SEVERITIES } from "./severity.ts";
import "./findings.css";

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
  return (
    <Tabs label="About the files" tabs={tabs} value={tab} onChange={setTab}>
      {tab === "findings" && <Findings findings={findings} />}
      {tab === "roles" && <Roles roles={roles} />}
      {tab === "assumptions" && <Assumptions assumptions={assumptions} />}
    </Tabs>
  );
}
