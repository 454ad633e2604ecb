// Writing the server's values into boxes, without ever overwriting what a person is typing.
import { document } from "./page.js";

// Each box with text that has not been entered yet, and the value held back from it.
const typedIn = new WeakMap();

export const fillBox = (box, text) => {
  if (typedIn.has(box)) return typedIn.set(box, text);
  if (box.value === text) return;
  box.value = text;
  // The person may be about to type: their keys then replace the text, and are not added to it.
  if (box === document.activeElement) box.select();
};

const onInput = ({ target }) => {
  if (target.type === "text" && !typedIn.has(target)) typedIn.set(target, null);
};

// Text that was typed and taken back again fires no change, so the box catches up when it is left.
const onLeave = ({ target }) => {
  const heldBack = typedIn.get(target);
  typedIn.delete(target);
  if (typeof heldBack === "string") fillBox(target, heldBack);
};

document.addEventListener("input", onInput, true);
document.addEventListener("change", ({ target }) => typedIn.delete(target), true);
document.addEventListener("focusout", onLeave, true);
