import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Tone } from "./badge.tsx";
import "./notice.css";

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  note: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
};

export function ToneIcon({ tone, label }: { readonly tone: Tone; readonly label?: string }): ReactNode {
  const Icon = ICONS[tone];
  const name = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  return <Icon className="toned" data-tone={tone} {...name} />;
}

interface NoticeProps {
  readonly tone: Tone;
  readonly role?: "alert";
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

export function Notice({ tone, role, actions, children }: NoticeProps): ReactNode {
  return (
    <div className="notice" data-tone={tone} role={role}>
      <ToneIcon tone={tone} />
      <div className="notice-text">{children}</div>
      {actions}
    </div>
  );
}

/** What a panel says when it has nothing to show. */
export function Empty({ children }: { readonly children: ReactNode }): ReactNode {
  return <p className="empty">{children}</p>;
}
