import { Check, Copy, TriangleAlert } from "lucide-react";
import { type ComponentProps, type ReactNode, useEffect, useState } from "react";
import { Button, IconButton } from "./button.tsx";

interface CopyButtonProps extends Pick<ComponentProps<typeof Button>, "variant" | "size" | "disabled" | "className"> {
  readonly label: string;
  readonly text: string | (() => string | Promise<string>);
  readonly iconOnly?: boolean;
}

const OUTCOMES = {
  copied: { icon: Check, label: "Copied" },
  refused: { icon: TriangleAlert, label: "The browser refused to copy" },
} as const;

export function CopyButton({ label, text, iconOnly, ...rest }: CopyButtonProps): ReactNode {
  const [outcome, setOutcome] = useState<keyof typeof OUTCOMES>();
  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(() => setOutcome(undefined), 1600);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(typeof text === "string" ? text : await text());
      setOutcome("copied");
    } catch {
      setOutcome("refused");
    }
  }

  const shown = outcome ? OUTCOMES[outcome] : { icon: Copy, label };
  if (iconOnly) return <IconButton {...shown} onClick={copy} {...rest} />;
  return (
    <Button icon={shown.icon} onClick={copy} {...rest}>
      {shown.label}
    </Button>
  );
}
