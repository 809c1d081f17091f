import { type ComponentProps, type ReactNode, useId } from "react";
import "./field.css";

interface Labelled {
  readonly label: string;
  readonly hint?: ReactNode;
}

function Field({ label, hint, id, children }: Labelled & { id: string; children: ReactNode }): ReactNode {
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children}
      {hint && <p className="field-hint">{hint}</p>}
    </div>
  );
}

export function TextField({ label, hint, ...rest }: Labelled & ComponentProps<"input">): ReactNode {
  const id = useId();
  return (
    <Field label={label} hint={hint} id={id}>
      <input id={id} className="input" spellCheck={false} autoComplete="off" {...rest} />
    </Field>
  );
}

export function TextArea({ label, hint, ...rest }: Labelled & ComponentProps<"textarea">): ReactNode {
  const id = useId();
  return (
    <Field label={label} hint={hint} id={id}>
      <textarea id={id} className="input" spellCheck={false} {...rest} />
    </Field>
  );
}

export function Select({ label, hint, ...rest }: Labelled & ComponentProps<"select">): ReactNode {
  const id = useId();
  return (
    <Field label={label} hint={hint} id={id}>
      <select id={id} className="input" {...rest} />
    </Field>
  );
}

interface CheckboxProps {
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
  readonly children: ReactNode;
}

export function Checkbox({ checked, onChange, children }: CheckboxProps): ReactNode {
  return (
    <label className="checkbox">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      {children}
    </label>
  );
}
