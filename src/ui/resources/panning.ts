import type { PointerEvent } from "react";

/** Dragging the background with a mouse scrolls it, as a finger does anyway. */
export const PANNING = {
  onPointerDown({ currentTarget, target, pointerId, pointerType }: PointerEvent<HTMLElement>): void {
    const isBackground = target instanceof Element && !target.closest(".graph-node, [data-edge]");
    if (pointerType === "mouse" && isBackground) currentTarget.setPointerCapture(pointerId);
  },
  onPointerMove({ currentTarget, pointerId, movementX, movementY }: PointerEvent<HTMLElement>): void {
    if (currentTarget.hasPointerCapture(pointerId)) currentTarget.scrollBy(-movementX, -movementY);
  },
};
