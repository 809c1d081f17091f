import { Children, type ReactNode } from "react";

interface FactsProps {
  readonly title: string;
  readonly empty?: string;
  readonly children: ReactNode;
}

/** A titled list of terms, each with what is known about it. */
export function Facts({ title, empty, children }: FactsProps): ReactNode {
  return (
    <div className="detail-group">
      <h3 className="detail-heading">{title}</h3>
      {Children.toArray(children).length > 0 ? (
        <dl className="facts">{children}</dl>
      ) : (
        <p className="facts muted">{empty}</p>
      )}
    </div>
  );
}

export function Fact({ term, children }: { readonly term: ReactNode; readonly children: ReactNode }): ReactNode {
  return (
    <div>
      <dt>{term}</dt>
      <dd>{children}</dd>
    </div>
  );
}
