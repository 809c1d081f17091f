import type { ReactNode } from "react";
import { type Json, objectAt } from "../../kube/json.ts";
import { printYaml } from "../../kube/print-yaml.ts";
import { hasParts } from "../code/yaml-lines.ts";
import { DiffView, YamlView } from "../code/yaml-view.tsx";
import { unwrapped } from "../passes/desired-row.ts";
import { EntryValue } from "../passes/entry-value.tsx";
import { NOTHINGS, NothingBadge } from "../passes/nothing-badge.tsx";
import { CopyButton } from "../primitives/copy-button.tsx";
import { Empty } from "../primitives/notice.tsx";
import type { SelectedPass } from "../session/selection.ts";
import { useSession } from "../session/store.ts";
import { CellMenu } from "./cell-menu.tsx";
import { type CellEntry, entriesOfPass, selectedEntry } from "./cells.ts";
import { ChangeList, type NamedChange } from "./change-list.tsx";
import { FormSwitch, NoiseToggle, passName, Toolbar } from "./toolbar.tsx";
import { WithheldView } from "./withheld-view.tsx";

const FORMS = [
  { value: "object", label: "Whole" },
  { value: "diff", label: "Diff" },
] as const;

function changeIn({ reader, key, entry }: CellEntry): NamedChange {
  const sides = [entry.before, entry.value];
  const bare = reader.row === "desired" && sides.every((side) => side === undefined || unwrapped(side) !== side);
  const [before, after] = bare ? sides.map(unwrapped) : sides;
  return {
    group: reader.title,
    name: entry.label ?? key,
    change: entry.change,
    before,
    after,
    note: entry.nothing && <NothingBadge nothing={entry.nothing} />,
  };
}

function outputFirst(a: CellEntry, b: CellEntry): number {
  return Number(b.reader.row === "desired") - Number(a.reader.row === "desired");
}

function Caption({
  selected,
  cell,
  children,
}: {
  selected: SelectedPass;
  cell?: CellEntry;
  children?: ReactNode;
}): ReactNode {
  return (
    <>
      {cell && (
        <strong>
          {cell.reader.title} <code>{cell.entry.label ?? cell.key}</code>
          {" · "}
        </strong>
      )}
      {passName(selected)}
      {children}
    </>
  );
}

function CellValue({ cell: { reader, entry } }: { readonly cell: CellEntry }): ReactNode {
  if (entry.withheld) return <WithheldView block={entry.withheld} />;
  return (
    <>
      {entry.nothing && (
        <p className="detail-prose">
          {NOTHINGS[entry.nothing.type].title}. {entry.value === undefined && entry.text}
        </p>
      )}
      {entry.value !== undefined && <EntryValue row={reader.row} value={entry.value} />}
      {entry.value === undefined && !entry.nothing && <Empty>This pass no longer has it.</Empty>}
    </>
  );
}

function CellDiff({ cell, against }: { readonly cell: CellEntry; readonly against: string }): ReactNode {
  const { change, before, after } = changeIn(cell);
  const moved = change !== undefined && change !== "same";
  if (moved && !cell.entry.nothing) return <DiffView before={before} after={after} />;
  return (
    <>
      {change === "same" && <p className="detail-prose muted">Nothing differs from {against}.</p>}
      <CellValue cell={cell} />
      {moved && hasParts(before) && <DiffView before={before} />}
    </>
  );
}

export function DiffTab({ selected }: { readonly selected: SelectedPass }): ReactNode {
  const cell = selectedEntry(
    selected,
    useSession((session) => session.selection),
  );
  const against = selected.passIndex > 0 ? `pass ${selected.passIndex}` : "the step's input";
  const changes = cell
    ? []
    : entriesOfPass(selected).filter(({ entry }) => (entry.change ?? "same") !== "same" && !entry.minor);
  return (
    <>
      <Toolbar
        caption={
          <Caption selected={selected} cell={cell}>
            , against {against}
          </Caption>
        }
      >
        <FormSwitch forms={FORMS} value="diff" />
        <NoiseToggle />
        {cell && <CellMenu cell={cell} selected={selected} />}
      </Toolbar>
      {cell ? (
        <CellDiff cell={cell} against={against} />
      ) : (
        <ChangeList changes={changes.toSorted(outputFirst).map(changeIn)} />
      )}
      {!cell && changes.length === 0 && <Empty>Nothing differs from {against}.</Empty>}
    </>
  );
}

export function ObjectTab({ selected }: { readonly selected: SelectedPass }): ReactNode {
  const cell = selectedEntry(
    selected,
    useSession((session) => session.selection),
  );
  const value: Json | undefined = cell ? cell.entry.value : selected.pass.response?.desired;
  const copied = (cell?.reader.row === "desired" && objectAt(value, "resource")) || value;
  return (
    <>
      <Toolbar
        caption={
          <Caption selected={selected} cell={cell}>
            {!cell && ": the whole desired state"}
          </Caption>
        }
      >
        <FormSwitch forms={FORMS} value="object" />
        <NoiseToggle />
        {copied !== undefined && (
          <CopyButton iconOnly size="small" label="Copy as YAML" text={() => printYaml(copied)} />
        )}
        {cell && <CellMenu cell={cell} selected={selected} />}
      </Toolbar>
      {cell && <CellValue cell={cell} />}
      {!cell &&
        (value === undefined ? <Empty>This call returned no desired state.</Empty> : <YamlView value={value} />)}
    </>
  );
}
