import type { Group } from "../../trace/graph/order.ts";

/** Around the text: the state's mark and the padding, and for a fold its count. */
const CHROME = { plain: 42, fold: 44 };
const WIDTH = { least: 124, most: 250, mostForSubtitle: 168 };

/** A fold goes by its kind, and lists its first names. */
export function labelOf({ members }: Group): { readonly title: string; readonly subtitle: string } {
  const [{ name, kind, parent, role }] = members;
  const names = members.slice(0, 4).map((member) => member.name);
  if (members.length > 1) return { title: kind, subtitle: names.join(", ") };
  return { title: parent ? name : name.replace(/.*\//, ""), subtitle: role === "xr" ? `XR · ${kind}` : kind };
}

/** The node's mark says as much, so its subtitle stays. */
export const saysLittle = (standing: string): boolean => /^(?:ready|not ready|not created yet|found)$/.test(standing);

/** Measures how wide a group's node has to be, in the page's font, to show its title and how it ends up. */
export function widthMeasure(endingOf: (group: Group) => string): (group: Group) => number {
  const context = document.createElement("canvas").getContext("2d");
  const { fontFamily } = getComputedStyle(document.body);
  function widthOf(text: string, font: string): number {
    if (context) context.font = `${font} ${fontFamily}`;
    return (context?.measureText(text).width ?? 0) + CHROME.plain;
  }
  return (group) => {
    const { title, subtitle } = labelOf(group);
    const first = widthOf(title, "600 13px") + (group.members.length > 1 ? CHROME.fold : 0);
    const ending = endingOf(group);
    const second = saysLittle(ending)
      ? Math.min(WIDTH.mostForSubtitle, widthOf(subtitle, "12px"))
      : widthOf(ending, "12px");
    return Math.ceil(Math.min(WIDTH.most, Math.max(WIDTH.least, first, second)));
  };
}
