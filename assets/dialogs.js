// Opens and fills dialogs. Their buttons work only while the dialog describes the view on the screen.
import { ask } from "./channels.js";
import { showMessage } from "./messages.js";
import { byId, document, emit, hasFlag } from "./page.js";
import { currentPane } from "./tabs.js";
import { refresh, settledRequest, showAnswer } from "./view.js";

const openDialog = () => document.querySelector("dialog[data-channel][open]");
let described = null; // The view that the open dialog's content was made from, as text.
let failed = false;

const textOf = (request) => request && JSON.stringify([request.view, request.edits]);

// Null while a change is on its way or has failed, or the dialog has not caught up with it.
export const describedView = () => (described === textOf(settledRequest()) ? described : null);

const updateDialog = () => {
  const dialog = openDialog();
  if (!dialog) return;
  const isCurrent = Boolean(describedView());
  dialog.dataset.state = isCurrent ? "current" : failed ? "failed" : described ? "outdated" : "empty";
  emit("dialogupdate", dialog.dataset.channel);
};

// A dialog that is opened from another takes its place, and leads back to it.
const open = (channel, { isReturn = false } = {}) => {
  if (hasFlag("setup")) return byId("setup-title").focus();
  if (hasFlag("stale")) return byId("go-back").focus();
  described = null;
  failed = false;
  const dialog = byId(`${channel}-dialog`);
  const earlier = openDialog();
  earlier?.close();
  dialog.onclose = () => {
    if (earlier) open(earlier.dataset.channel, { isReturn: true });
    // The tab behind is not filled while a dialog is open.
    else if (!openDialog() && currentPane()?.matches(".outdated")) refresh();
  };
  dialog.showModal();
  if (!isReturn) emit("dialogopen", channel);
  showMessage("");
  updateDialog();
  refresh();
};

const fillDialog = (dialog, request) => {
  failed = false;
  updateDialog();
  ask(dialog.dataset.channel, request, (answer) => {
    if (dialog !== openDialog()) return;
    showAnswer(answer);
    failed = !answer.props;
    described = failed ? null : textOf(request);
    updateDialog();
  });
};

document.addEventListener("viewchange", updateDialog);
document.addEventListener("dialogrefresh", ({ detail: request }) => fillDialog(openDialog(), request));
document.addEventListener("click", ({ target, detail }) => {
  // A dialog with no channel does not describe the view, and its own script opens it.
  const { opens } = target.dataset;
  if (opens && byId(`${opens}-dialog`).dataset.channel && detail < 2) open(opens);
  // The second click on the button that opened a dialog lands on its backdrop, or on Close.
  if (target.matches("dialog, dialog .close") && detail < 2) target.closest("dialog").close();
  if (!target.matches("dialog .retry")) return;
  showMessage("");
  refresh();
});
