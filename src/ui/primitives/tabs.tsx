import { Tabs as Radix } from "radix-ui";
import type { ReactNode } from "react";
import "./tabs.css";

interface TabsProps<Id extends string> {
  readonly label: string;
  readonly tabs: readonly { readonly id: Id; readonly label: ReactNode }[];
  readonly value: Id;
  readonly onChange: (id: Id) => void;
  /** Controls at the far end of the bar. */
  readonly end?: ReactNode;
  /** The content of the current tab. */
  readonly children: ReactNode;
}

export function Tabs<Id extends string>({ label, tabs, value, onChange, end, children }: TabsProps<Id>): ReactNode {
  function change(id: string): void {
    const tab = tabs.find((candidate) => candidate.id === id);
    if (tab) onChange(tab.id);
  }
  return (
    <Radix.Root className="tabs" value={value} onValueChange={change}>
      <div className="tabs-bar">
        <Radix.List className="tabs-list" aria-label={label}>
          {tabs.map((tab) => (
            <Radix.Trigger
              key={tab.id}
              className="tab"
              value={tab.id}
              onPointerDown={({ currentTarget }) => currentTarget.focus({ focusVisible: false })}
            >
              {tab.label}
            </Radix.Trigger>
          ))}
        </Radix.List>
        {end}
      </div>
      <Radix.Content key={value} className="tabs-content" value={value}>
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}
