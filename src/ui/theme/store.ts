import { create } from "zustand";

export type Theme = "light" | "dark";

const STORAGE_KEY = "fixpoint:theme";
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function systemTheme(): Theme {
  return prefersDark.matches ? "dark" : "light";
}

function chosenTheme(): Theme | undefined {
  try {
    const stored = localStorage.getItem(STORAGE_KEY);
    return stored === "light" || stored === "dark" ? stored : undefined;
  } catch {
    return undefined;
  }
}

export const useTheme = create<{ readonly theme: Theme }>(() => ({ theme: chosenTheme() ?? systemTheme() }));

/** Toggling back to the system's theme forgets the choice, so that the page follows the system again. */
export function toggleTheme(): void {
  const theme = useTheme.getState().theme === "dark" ? "light" : "dark";
  useTheme.setState({ theme });
  try {
    if (theme === systemTheme()) localStorage.removeItem(STORAGE_KEY);
    else localStorage.setItem(STORAGE_KEY, theme);
  } catch {
    // Without storage the choice lasts until the page is closed.
  }
}

export function startTheme(): void {
  const show = (): void => {
    document.documentElement.dataset.theme = useTheme.getState().theme;
  };
  show();
  useTheme.subscribe(show);
  prefersDark.addEventListener("change", () => useTheme.setState({ theme: chosenTheme() ?? systemTheme() }));
}
