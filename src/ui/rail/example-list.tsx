import { Ban, Check, Circle, CircleDashed, type LucideIcon, TriangleAlert, X } from "lucide-react";
import { type KeyboardEvent, memo, type ReactNode, useEffect, useRef } from "react";
import type { ExampleResult } from "../../trace/example-result.ts";
import type { Tone } from "../primitives/badge.tsx";
import { matcher } from "../primitives/filter.tsx";
import { Empty } from "../primitives/notice.tsx";
import { useExamples } from "../session/examples.ts";
import { useSession } from "../session/store.ts";
import { useView } from "../session/view.ts";
import { runHeadline } from "../summary/run-headline.ts";
import { count, shortened } from "../wording.ts";
import { useWorkspace } from "../workspace/store.ts";

interface Look {
  readonly icon: LucideIcon;
  readonly tone: Tone;
  readonly label: string;
}

const LOOKS: Record<ExampleResult["status"], Look> = {
  ready: { icon: Check, tone: "good", label: "Ready" },
  "not-ready": { icon: Circle, tone: "neutral", label: "Not ready" },
  failed: { icon: X, tone: "bad", label: "Failed" },
  "cannot-run": { icon: Ban, tone: "warn", label: "Cannot run" },
};
const RUNNING: Look = { icon: CircleDashed, tone: "neutral", label: "Running" };

export function isTroubled({ status, errors }: ExampleResult): boolean {
  return status === "failed" || status === "cannot-run" || errors > 0;
}

/** A tick is never shown beside an error, nor for files that have changed since. */
function lookOf(result: ExampleResult | undefined, outdated: boolean): Look {
  if (!result || outdated) return RUNNING;
  const look = LOOKS[result.status];
  if (result.errors === 0 || result.status === "failed") return look;
  return { icon: TriangleAlert, tone: "bad", label: `${look.label}, with ${count(result.errors, "error")}` };
}

/** The row names the XR already, and the headline has the rest of a long message. */
function reasonOf({ status, errors, message = "" }: ExampleResult): string | undefined {
  if (status === "failed" || status === "cannot-run") return message.split("\n")[0]?.replace(/^[A-Z]\w* \S+: /, "");
  return errors > 0 ? count(errors, "error") : undefined;
}

interface RowProps {
  readonly id: string;
  readonly title: string;
  readonly result?: ExampleResult;
  readonly outdated: boolean;
  readonly open: boolean;
  readonly tabStop: boolean;
}

const Row = memo(function Row({ id, title, result, outdated, open, tabStop }: RowProps): ReactNode {
  const { icon: Icon, tone, label } = lookOf(result, outdated);
  const waiting = useSession(({ trace }) => open && trace !== undefined && runHeadline(trace).tone === "neutral");
  const why =
    result && (reasonOf(result) ?? (waiting && !outdated && result.status === "ready" && "once played to Ready"));
  const [name, ...variant] = title.split(" · ");
  function choose(): void {
    if (!open) useWorkspace.getState().openExample(id);
    useView.setState({ pane: "passes" });
  }
  return (
    <li>
      <button type="button" className="example-row" aria-current={open} tabIndex={tabStop ? 0 : -1} onClick={choose}>
        <Icon aria-hidden className="toned" data-tone={tone} data-hollow={Icon === Circle || undefined} />
        <span className="example-name">
          {name} {variant.length > 0 && <span className="example-variant">{variant.join(" · ")}</span>}
        </span>
        <span className="visually-hidden">, {label}, </span>
        {result && result.status !== "cannot-run" && (
          <span className="example-count">
            {result.resources}
            <span className="visually-hidden"> {result.resources === 1 ? "resource" : "resources"}</span>
          </span>
        )}{" "}
        {why && <span className="example-why">{shortened(why, 300)}</span>}
      </button>
    </li>
  );
});

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const rows = [...event.currentTarget.querySelectorAll<HTMLElement>(".example-row")];
  const from = event.target instanceof HTMLElement ? rows.indexOf(event.target) : -1;
  const moves: Record<string, number> = { ArrowDown: from + 1, ArrowUp: from - 1, Home: 0, End: rows.length - 1 };
  if (moves[event.key] === undefined) return;
  event.preventDefault();
  rows[moves[event.key] ?? -1]?.focus();
}

export function ExampleList({ filter }: { readonly filter: string }): ReactNode {
  const { list, open, results, outdated } = useExamples();
  const matches = matcher(filter);
  const shown = list.filter(({ id, title, xr, kind }) =>
    matches(`${title} ${xr} ${kind} ${lookOf(results.get(id), false).label}`),
  );
  const tabStop = shown.find(({ id }) => id === open?.id) ?? shown[0];
  const element = useRef<HTMLUListElement>(null);
  const openId = open?.id;
  useEffect(() => {
    if (openId !== undefined)
      element.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }, [openId]);
  if (shown.length === 0) return <Empty>No example matches.</Empty>;
  return (
    <ul ref={element} className="example-list plain-list" aria-label="Examples" onKeyDown={moveFocus}>
      {shown.map(({ id, title }) => (
        <Row
          key={id}
          id={id}
          title={title}
          result={results.get(id)}
          outdated={outdated.has(id)}
          open={id === openId}
          tabStop={id === tabStop?.id}
        />
      ))}
    </ul>
  );
}
