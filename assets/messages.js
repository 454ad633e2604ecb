// The message to the user: in the open dialog, or else above the chart.
import { document, setFlag } from "./page.js";
import { applyProps } from "./props.js";

// The text of a question is not shown: the set-up screen asks it with buttons.
export const showMessage = (text, { retry = false, isQuestion = false } = {}) => {
  const inDialog = document.querySelector("dialog[open] [role=alert]");
  if (inDialog) {
    applyProps({ [inDialog.id]: { children: text } });
    return inDialog.scrollIntoView({ block: "nearest" });
  }
  applyProps({ message: { children: text } });
  setFlag("says", Boolean(text) && !isQuestion);
  setFlag("unanswered", Boolean(retry));
  setFlag("dismissed", false);
};

document.addEventListener("click", ({ target }) => {
  if (target.id === "dismiss") setFlag("dismissed", true);
});
