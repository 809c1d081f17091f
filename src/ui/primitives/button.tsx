import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import "./button.css";

interface ButtonProps extends ComponentProps<"button"> {
  readonly variant?: "plain" | "primary" | "ghost";
  readonly size?: "normal" | "small";
  readonly icon?: LucideIcon;
}

export function Button({ variant = "plain", size, icon: Icon, className, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={`button ${className ?? ""}`} data-variant={variant} data-size={size} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { readonly label: string }): ReactNode {
  return <Button variant="ghost" aria-label={label} title={label} data-square {...rest} />;
}
