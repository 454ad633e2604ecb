// Opens and fills dialogs. Their buttons work only while the dialog describes the view on the screen.
import { ask, cancel } from "./channels.js";
import { showMessage } from "./messages.js";
import { byId, document, emit, hasFlag, openDialog } from "./page.js";
import { currentPane } from "./tabs.js";
import { refresh, settledRequest, showAnswer } from "./view.js";

// The open dialog is filled in two parts, of which the later may be slow. Each has its own channel.
// `view` is what a part was made from, as text.
const first = { channel: null, view: null, hasFailed: false };
const later = { channel: null, view: null, hasFailed: false };

const textOf = (request) => request && JSON.stringify([request.view, request.edits]);

const isCurrent = (part) => Boolean(part.view) && part.view === textOf(settledRequest());

// Null while a change is on its way or has failed, or the dialog has not caught up with it.
export const describedView = () => (isCurrent(first) ? first.view : null);

// Whether an element of the dialog describes the view on the screen.
export const isDescribed = (element) => isCurrent(element.closest(".later") ? later : first);

const stateOf = (part) => {
  if (isCurrent(part)) return "current";
  if (part.hasFailed) return "failed";
  return part.view ? "outdated" : "empty";
};

const cancelParts = () => {
  for (const part of [first, later]) cancel(part.channel);
};

const updateDialog = () => {
  const dialog = openDialog();
  if (!dialog) return;
  dialog.dataset.state = stateOf(first);
  dialog.dataset.later = stateOf(later);
  emit("dialogupdate", dialog.dataset.channel);
};

// A dialog that is opened from another takes its place, and leads back to it.
const open = (channel, { isReturn = false } = {}) => {
  if (hasFlag("setup")) return byId("setup-title").focus();
  if (hasFlag("stale")) return byId("go-back").focus();
  cancelParts();
  for (const part of [first, later]) Object.assign(part, { view: null, hasFailed: false });
  const dialog = byId(`${channel}-dialog`);
  const earlier = openDialog();
  earlier?.close();
  dialog.onclose = () => {
    if (!openDialog()) cancelParts();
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
  const fill = (part, channel) => {
    part.channel = channel;
    ask(channel, request, (answer) => {
      if (dialog !== openDialog()) return;
      showAnswer(answer);
      part.hasFailed = later.hasFailed = !answer.props;
      part.view = answer.props ? textOf(request) : null;
      if (answer.later) fill(later, answer.later);
      updateDialog();
    });
  };
  cancelParts();
  first.hasFailed = later.hasFailed = false;
  updateDialog();
  fill(first, dialog.dataset.channel);
};

document.addEventListener("viewchange", () => {
  cancelParts();
  updateDialog();
});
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
