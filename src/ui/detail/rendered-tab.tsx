import type { ReactNode } from "react";
import { textLines } from "../code/line.ts";
import { Listing } from "../code/listing.tsx";
import { CopyButton } from "../primitives/copy-button.tsx";
import { Empty } from "../primitives/notice.tsx";
import type { SelectedPass } from "../session/selection.ts";
import { passName, Toolbar } from "./toolbar.tsx";

export function RenderedTab({ selected }: { readonly selected: SelectedPass }): ReactNode {
  const text = selected.pass.notes?.rendered;
  if (text === undefined) return <Empty>The template printed nothing in this pass.</Empty>;
  return (
    <>
      <Toolbar caption={`${passName(selected)}: the text that the template printed`}>
        <CopyButton iconOnly size="small" label="Copy the text" text={text} />
      </Toolbar>
      <Listing lines={() => textLines(text)} numbered />
    </>
  );
}
