import { monaco } from "./monaco.ts";

/** Replaces only the part that differs, as one undo step, so that the cursor and the markers around it stay put. */
export function replaceText(model: monaco.editor.ITextModel, text: string): void {
  const before = model.getValue();
  const after = text.replace(/^\uFEFF/, "").replace(/\r\n?|\n/g, model.getEOL());
  if (before === after) return;
  const shortest = Math.min(before.length, after.length);
  let start = 0;
  while (start < shortest && before[start] === after[start]) start++;
  let kept = 0;
  while (kept < shortest - start && before[before.length - 1 - kept] === after[after.length - 1 - kept]) kept++;
  // Monaco widens a range that would split a surrogate pair or a CRLF.
  if (/[\r\uD800-\uDBFF]/.test(before.charAt(start - 1))) start--;
  if (kept > 0 && /[\r\uD800-\uDBFF]/.test(before.charAt(before.length - kept - 1))) kept--;
  const range = monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(before.length - kept));
  model.pushStackElement();
  model.pushEditOperations(null, [{ range, text: after.slice(start, after.length - kept) }], () => null);
  model.pushStackElement();
}
