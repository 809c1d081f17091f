import { type CSSProperties, type ReactNode, useState } from "react";
import { ListEnd } from "../primitives/capped.tsx";
import { shortened } from "../wording.ts";
import { firstLines, type Line } from "./line.ts";
import "./listing.css";

const LONGEST_LINE = 4000;
const SIGNS = { added: "+", removed: "−" } as const;

interface ListingProps {
  readonly lines: () => Iterable<Line>;
  /** How many lines are drawn before it is scrolled. */
  readonly first?: number;
  readonly numbered?: boolean;
  /** Text for the margin beside a line. */
  readonly margin?: (line: Line) => ReactNode;
}

function hanging({ lead }: Line): CSSProperties {
  return { paddingLeft: `${lead.length + 2}ch`, textIndent: `-${lead.length + 2}ch` };
}

export function Listing({ lines, first = 120, numbered, margin }: ListingProps): ReactNode {
  const [most, setMost] = useState(first);
  const { shown, more } = firstLines(lines(), most);
  const signed = shown.some((line) => line.sign);
  const rows: ReactNode[] = [];
  for (const line of shown) {
    rows.push(
      <div key={rows.length} className="listing-line" data-sign={line.sign}>
        {margin && <span className="listing-margin">{margin(line)}</span>}
        {numbered && <span className="listing-number">{rows.length + 1}</span>}
        {signed && <span className="listing-sign">{line.sign && SIGNS[line.sign]}</span>}
        <span className="listing-code" style={hanging(line)}>
          {line.lead}
          {line.key && <span data-style="key">{line.key} </span>}
          {line.text && <span data-style={line.style}>{shortened(line.text, LONGEST_LINE)}</span>}
        </span>
      </div>,
    );
  }
  return (
    <div className="listing">
      {rows}
      {more && <ListEnd key={most} onNear={() => setMost(most + 120)} />}
    </div>
  );
}
