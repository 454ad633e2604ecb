// The message to the user: in the open dialog, or else above the chart.
import { setProps } from "./internals.js";
import { setFlag } from "./page.js";

export const showMessage = (text, { retry = false } = {}) => {
  const inDialog = document.querySelector("dialog[open] [role=alert]");
  if (inDialog) {
    inDialog.textContent = text;
    return inDialog.scrollIntoView({ block: "nearest" });
  }
  setProps("message", { children: text });
  setFlag("says", Boolean(text));
  setFlag("unanswered", Boolean(retry));
};
