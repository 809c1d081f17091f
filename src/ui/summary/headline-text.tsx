import { Circle } from "lucide-react";
import type { ReactNode } from "react";
import { ToneIcon } from "../primitives/notice.tsx";
import type { Headline } from "./headline.ts";
import "./summary.css";

export function HeadlineText({ tone, title, facts }: Headline): ReactNode {
  return (
    <>
      {tone === "neutral" ? <Circle aria-hidden className="muted" /> : <ToneIcon tone={tone} />}
      <span className="headline-text">
        <strong>{title}</strong>
        {facts.map((fact) => (
          <span key={fact} className="muted">
            {" · "}
            <span className="headline-fact">{fact}</span>
          </span>
        ))}
      </span>
    </>
  );
}
