import type { Token } from "../../../functions/highlighting.ts";
import { useTheme } from "../../theme/store.ts";
import { monaco } from "./monaco.ts";

const TOKEN_COLOURS: Readonly<Record<Token, string>> = {
  plain: "text",
  comment: "text-muted",
  key: "code-key",
  string: "good",
  number: "code-literal",
  keyword: "note",
  type: "warn",
  function: "accent",
  variable: "warn",
  punctuation: "text-muted",
  section: "accent",
};

/** Monaco's name for a colour, our token, and an opacity in hex. */
const COLOURS: readonly (readonly [string, string, string?])[] = [
  ["focusBorder", "accent"],
  ["editor.background", "surface"],
  ["editor.foreground", "text"],
  ["editor.lineHighlightBackground", "text", "08"],
  ["editor.selectionBackground", "accent", "38"],
  ["editor.inactiveSelectionBackground", "accent", "1c"],
  ["editorCursor.foreground", "accent"],
  ["editorLineNumber.foreground", "text-muted"],
  ["editorLineNumber.dimmedForeground", "text-muted"],
  ["editorLineNumber.activeForeground", "text"],
  ["editorIndentGuide.background1", "line"],
  ["editorIndentGuide.activeBackground1", "line-strong"],
  ["editorBracketMatch.background", "accent", "1c"],
  ["editorBracketMatch.border", "accent", "00"],
  ["editorError.foreground", "bad"],
  ["editorWarning.foreground", "warn"],
  ["editorInfo.foreground", "accent", "80"],
  ["editorWidget.background", "surface-raised"],
  ["widget.border", "line-strong"],
  ["editorWidget.border", "line-strong"],
  ["editorHoverWidget.statusBarBackground", "surface-sunken"],
  ["editorSuggestWidget.selectedForeground", "text"],
  ["editorSuggestWidget.selectedIconForeground", "text"],
  ["list.activeSelectionBackground", "accent-tint"],
  ["list.activeSelectionForeground", "text"],
  ["list.focusHighlightForeground", "accent"],
  ["list.highlightForeground", "accent"],
  ["list.hoverBackground", "surface-hover"],
  ["input.background", "surface"],
  ["input.border", "line-strong"],
  ["textLink.foreground", "accent"],
  ["scrollbar.shadow", "surface", "00"],
  ["scrollbarSlider.background", "line-strong", "90"],
];

/** Monaco takes only hex colours, and a token is known only once an element uses it. */
function readTokens(names: readonly string[]): ReadonlyMap<string, string> {
  const probe = document.body.appendChild(document.createElement("span"));
  const colours = [...new Set(names)].map((name): [string, string] => {
    probe.style.color = `var(--${name})`;
    const channels = getComputedStyle(probe).color.match(/\d+/g)?.slice(0, 3) ?? [];
    return [name, channels.map((channel) => Number(channel).toString(16).padStart(2, "0")).join("")];
  });
  probe.remove();
  return new Map(colours);
}

function applyTheme(): void {
  const hex = readTokens([...Object.values(TOKEN_COLOURS), ...COLOURS.map(([, token]) => token)]);
  const rules = Object.entries({ "": "text", ...TOKEN_COLOURS }).map(([token, colour]) => ({
    token,
    foreground: hex.get(colour),
    fontStyle: token === "section" ? "bold" : "",
  }));
  monaco.editor.defineTheme("fixpoint", {
    base: useTheme.getState().theme === "dark" ? "vs-dark" : "vs",
    inherit: true,
    rules,
    colors: Object.fromEntries(COLOURS.map(([name, token, opacity = ""]) => [name, `#${hex.get(token)}${opacity}`])),
  });
  monaco.editor.setTheme("fixpoint");
}

export function followTheme(): void {
  applyTheme();
  useTheme.subscribe(applyTheme);
}
