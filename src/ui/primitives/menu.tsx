import { Check, ChevronDown, type LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { Button } from "./button.tsx";
import "./menu.css";

interface MenuProps {
  /** A string becomes a quiet button with a chevron. */
  readonly trigger: string | ReactElement;
  readonly align?: "start" | "end";
  readonly onOpenChange?: (open: boolean) => void;
  readonly children: ReactNode;
}

export function Menu({ trigger, align = "start", onOpenChange, children }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false} onOpenChange={onOpenChange}>
      <DropdownMenu.Trigger asChild>
        {typeof trigger === "string" ? <MenuButton variant="ghost">{trigger}</MenuButton> : trigger}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal container={document.getElementById("menus")}>
        <DropdownMenu.Content className="menu" align={align} sideOffset={4} collisionPadding={8} loop tabIndex={0}>
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

export function MenuButton({ children, ...rest }: ComponentProps<typeof Button>): ReactNode {
  return (
    <Button {...rest}>
      {children}
      <ChevronDown aria-hidden />
    </Button>
  );
}

interface MenuItemProps {
  readonly icon?: LucideIcon;
  readonly description?: ReactNode;
  /** When given, the item is one of a set of choices. */
  readonly checked?: boolean;
  readonly disabled?: boolean;
  readonly onSelect: () => void;
  readonly children: ReactNode;
}

export function MenuItem({ icon: Icon, description, checked, children, ...rest }: MenuItemProps): ReactNode {
  const choice = checked === undefined ? {} : { role: "menuitemradio", "aria-checked": checked };
  return (
    <DropdownMenu.Item className="menu-item" {...choice} {...rest}>
      {Icon && <Icon aria-hidden />}
      <span className="menu-item-text">
        {children}
        {description && <span className="menu-item-description">{description}</span>}
      </span>
      {checked && <Check aria-hidden className="menu-item-check" />}
    </DropdownMenu.Item>
  );
}

export function MenuLabel({ children }: { readonly children: ReactNode }): ReactNode {
  return <DropdownMenu.Label className="menu-label">{children}</DropdownMenu.Label>;
}

export function MenuSeparator(): ReactNode {
  return <DropdownMenu.Separator className="menu-separator" />;
}
