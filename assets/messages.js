// The message to the user: in the open dialog, or else above the chart.
import { document, setFlag } from "./page.js";
import { applyProps } from "./props.js";

export const showMessage = (text, { retry = false } = {}) => {
  const inDialog = document.querySelector("dialog[open] [role=alert]");
  if (inDialog) {
    applyProps({ [inDialog.id]: { children: text } });
    return inDialog.scrollIntoView({ block: "nearest" });
  }
  applyProps({ message: { children: text } });
  setFlag("says", Boolean(text));
  setFlag("unanswered", Boolean(retry));
};
