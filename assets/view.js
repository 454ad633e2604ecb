// What the page shows. A state is a view that the server has confirmed, and the edits made since.
import { ask, cancel, isWaiting } from "./channels.js";
import { withColumnOptions } from "./columns.js";
import { restoreState, storeState } from "./history.js";
import { showMessage } from "./messages.js";
import { document, emit, setFlag } from "./page.js";
import { applyProps } from "./props.js";
import { showCutoff } from "./stops.js";
import { currentPane, currentTab, highlightControl, showTab } from "./tabs.js";

let wanted = { view: null, edits: [] };
let drawn = null; // The last state that worked. It stays on the page when `wanted` does not.
let score; // The active score of `drawn`.
let columns = ""; // The signature of the column names that the page has.
let local = {}; // Choices that are not part of the view, such as a table's page.
let interrupted = false; // The slider moved while the open tab was being filled.
let movedTo = null; // Where the slider went while an answer was on its way.
const uploadStates = new Map(); // How each upload was set up when another was opened.

const canRetry = (answer) => answer.unanswered || answer.option === "busy";

const request = (state) => ({
  view: state.view,
  edits: currentTab() ? [...state.edits, ["tab", currentTab()]] : state.edits,
  columns,
  local,
});
// What the controls and the figures both show. Null while a change is on its way, or has failed.
export const settledRequest = () => (drawn === wanted && !isWaiting("view") ? request(drawn) : null);

const dataOf = (state) => state.edits.findLast(([id]) => id === "data")?.[1] ?? state.view?.data;

// Opens `instead` if the deleted data is still the one in use.
export const leaveDeleted = (data, instead) => {
  if (dataOf(wanted) === data) return edit(["data", instead]);
  if (data.startsWith("link:")) return refresh();
  columns = ""; // So that the list of uploads is sent again.
  redraw();
};

export const edit = (...edits) => {
  for (const [id, value] of edits) {
    if (id === "tab") showTab(value);
    else if (id.startsWith("local:")) local = { ...local, [id.slice(6)]: value };
  }
  const changes = edits.filter(([id]) => id !== "tab" && !id.startsWith("local:"));
  if (!changes.length) {
    saveView();
    return refresh();
  }
  const [, data] = changes.find(([id]) => id === "data") ?? [];
  if (data) {
    uploadStates.set(dataOf(wanted), wanted);
    local = {};
  }
  const returned = data?.startsWith("upload:") && uploadStates.get(data);
  wanted = returned ? { ...returned } : { view: wanted.view, edits: [...wanted.edits, ...changes] };
  resetPagers();
  redraw();
};

const resetPagers = () => {
  local = Object.fromEntries(Object.entries(local).filter(([id]) => !id.endsWith("-page")));
};

// The slider has already shown its result, so the server hears of it only with the next request.
export const recordCutoff = (cutoff) => {
  drawn.edits = [["cutoff", cutoff]];
  movedTo = cutoff;
  resetPagers();
  setFlag("own-cutoff", true);
  setFlag("moved", true); // Until the open tab has been filled again.
  interrupted ||= isWaiting("tab");
  cancel("tab");
  applyProps({ goal: { value: "" } });
};

export const refreshAfterMove = () => {
  if (interrupted || document.querySelector(".pane:not([hidden]) [data-refreshed]")) refresh();
  interrupted = false;
};

export const saveView = () => storeState({ ...wanted, tab: currentTab() });

export const activeScore = () => score;

const redraw = ({ notice = "", isFirst = false } = {}) => {
  cancel("tab");
  for (const dialog of document.querySelectorAll("dialog[data-channel]")) cancel(dialog.dataset.channel);
  movedTo = null;
  ask("view", request(wanted), (answer) => onViewAnswer(answer, notice, isFirst));
  emit("viewchange");
};

const onViewAnswer = (answer, notice, isFirst) => {
  const isSameScore = answer.drawn && answer.active === score && answer.view.data === drawn?.view.data;
  if (answer.view) {
    showView(answer);
    if (!isFirst) saveView(); // The address stays as it was until something changes.
  } else if (!answer.unanswered) {
    const hasChanged = drawn && wanted !== drawn;
    wanted = drawn ?? { view: null, edits: [] };
    if (hasChanged) return goBack(answer.problem);
  }
  setFlag("empty", !drawn);
  setFlag("stale", Boolean(drawn) && drawn !== wanted);
  // A dialog has nothing to offer for a view that failed, and would cover the buttons that mend it.
  if (drawn !== wanted) document.querySelector("dialog[open]")?.close();
  showMessage(answer.problem ?? notice, { retry: canRetry(answer) });
  highlightControl(answer.option);
  if (drawn) showCutoff();
  if (isSameScore && movedTo !== null) emit("cutoffpick", { cutoff: movedTo, score });
  if (!answer.unanswered || settledRequest()) refresh();
};

const showView = (answer) => {
  wanted = { view: answer.view, edits: [] };
  columns = answer.columns;
  if (answer.drawn) {
    drawn = wanted;
    score = answer.active;
    setFlag("own-cutoff", answer.own);
    cancel("resampled");
    for (const pane of document.querySelectorAll(".pane[data-on-demand]")) pane.classList.add("outdated");
  }
  showTab(currentTab() ?? answer.view.spec.tab);
  applyProps(withColumnOptions(answer));
  // The delay is for a server on the same computer, where resampling would take the cores that draw the curve.
  if (answer.resamples) ask("resampled", request(drawn), showAnswer, { delay: 200 });
};

// The controls still show the change that failed. The answer sets them, and the list of uploads, right again.
const goBack = (notice) => {
  wanted = drawn;
  columns = "";
  redraw({ notice });
};

// Fills the open dialog or tab. A tab that is not a result, such as Data, also works while the view fails.
export const refresh = () => {
  const hasDialog = Boolean(document.querySelector("dialog[open]"));
  const pane = currentPane();
  const state = hasDialog || pane?.matches(".result") ? drawn : wanted;
  if (!state?.view || isWaiting("view")) return;
  if (hasDialog) return emit("dialogrefresh", request(state));
  if (!pane?.matches("[data-on-demand]")) return;
  ask("tab", request(state), (answer) => {
    showAnswer(answer);
    setFlag("moved", !answer.props);
    pane.classList.toggle("outdated", !answer.props);
  });
};

export const showAnswer = (answer) => {
  if (answer.props) applyProps(answer.props);
  if (answer.problem) showMessage(answer.problem, { retry: canRetry(answer) });
};

export const openView = () => {
  const { state, notice } = restoreState();
  wanted = { view: state?.view ?? null, edits: state?.edits ?? [] };
  if (state?.tab) showTab(state.tab);
  redraw({ notice, isFirst: true });
};

document.addEventListener("click", ({ target }) => {
  const edits = target.closest("[data-edits]")?.dataset.edits;
  if (edits) edit(...JSON.parse(edits));
  if (target.id === "go-back") goBack();
  if (target.id === "retry") redraw();
});
