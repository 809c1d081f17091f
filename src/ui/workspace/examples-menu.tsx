import { examples } from "virtual:examples";
import { Fragment, type ReactNode } from "react";
import { Menu, MenuItem, MenuLabel } from "../primitives/menu.tsx";
import { navigate } from "./routes.ts";
import { useWorkspace } from "./store.ts";
import "./examples-menu.css";

/** By the number that starts an example's folder name. */
const GROUPS = [
  { from: 0, label: "CUE" },
  { from: 20, label: "Go templates" },
  { from: 40, label: "HCL" },
  { from: 50, label: "Patches and helper functions" },
  { from: 70, label: "The controller over time" },
] as const;

function groupOf(order: number | undefined): string | undefined {
  return order === undefined ? undefined : GROUPS.findLast(({ from }) => from <= order)?.label;
}

/** A summary comes from a README, where code is in backticks. */
function plain(summary: string): string {
  return summary.replaceAll("`", "");
}

export function ExamplesMenu(): ReactNode {
  const open = useWorkspace(({ origin, pristine }) =>
    origin.type === "example" && pristine ? origin.name : undefined,
  );
  return (
    <Menu trigger="Examples">
      {examples.map(({ id, title, summary, order }, index) => (
        <Fragment key={id}>
          {groupOf(order) !== groupOf(examples[index - 1]?.order) && <MenuLabel>{groupOf(order)}</MenuLabel>}
          <MenuItem
            description={
              <span className="example-summary" title={plain(summary)}>
                {plain(summary)}
              </span>
            }
            checked={id === open}
            onSelect={() => navigate({ hash: `#example/${id}` })}
          >
            {title}
          </MenuItem>
        </Fragment>
      ))}
    </Menu>
  );
}
