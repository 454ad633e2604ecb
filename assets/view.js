// What the page shows. A state is a view that the server has confirmed, and the edits made since.
import { ask, cancel, isWaiting } from "./channels.js";
import { withColumnOptions } from "./columns.js";
import {
  keepSetUpsOf,
  recordVisit,
  restoreSetUp,
  restoreState,
  storeSetUp,
  storeState,
  visitedLinks,
} from "./history.js";
import { showMessage } from "./messages.js";
import { byId, document, emit, hasFlag, openDialog, setFlag } from "./page.js";
import { applyProps } from "./props.js";
import { showCutoff } from "./stops.js";
import { currentPane, currentTab, highlightControl, offerTabs, showReadingOptions, showTab } from "./tabs.js";

let wanted = { view: null, edits: [] };
let drawn = null; // The last state that worked. It stays on the page when `wanted` does not.
let confirmed = null; // The last state that the server described, whether or not it worked.
let score; // The active score of `drawn`.
let columns = ""; // The signature of the column names that the page has.
let local = {}; // Choices that are not part of the view, such as a table's page.
let filled = null; // The pane that was last filled for this view, and the choices that it shows.
let rests = false; // Whether `drawn` has parts that are filled when the slider rests.
let interrupted = false; // The slider moved while the open tab was being filled.
let movedTo = null; // Where the slider went while an answer was on its way.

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
  if (data.startsWith("link:") && !visitedLinks().includes(data)) return refresh();
  relistUploads();
};

export const relistUploads = () => {
  columns = ""; // So that the list is sent again.
  redraw({ continues: true });
};

// A new upload replaces the open data, unless it could be its validation set. Then the user chooses.
export const openUpload = (data) => {
  if (!/^(upload|file):/.test(dataOf(wanted) ?? "")) return edit(["data", data]);
  ask("offer", { ...request(wanted), local: { "second-file": data } }, ({ props }) => {
    if (!props) return edit(["data", data]);
    applyProps(props);
    relistUploads();
    byId("second-file-dialog").showModal();
    byId("second-file-use").focus();
  });
};

export const edit = (...edits) => {
  const tabBefore = currentTab();
  for (const [id, value] of edits) {
    if (id === "tab") showTab(value);
    else if (id.startsWith("local:")) local = { ...local, [id.slice(6)]: value };
  }
  const changes = edits.filter(([id]) => id !== "tab" && !id.startsWith("local:"));
  if (!changes.length) {
    saveView();
    const closesFold = edits.some(([id, value]) => id.startsWith("local:fold-") && value === "closed");
    return refresh({ continues: currentTab() === tabBefore && !closesFold });
  }
  const [, data] = changes.find(([id]) => id === "data") ?? [];
  if (data) {
    storeSetUp(wanted);
    local = {};
    showReadingOptions(false);
    cancel("resampled");
  }
  // The edits on their way still need their work, such as reading a column, unless one of these takes their place.
  const continues = !data && !changes.some(([id]) => wanted.edits.some(([pending]) => pending === id));
  const returned = data && restoreSetUp(data);
  wanted = returned ? { ...returned } : { view: wanted.view, edits: [...wanted.edits, ...changes] };
  resetPagers();
  redraw({ continues });
};

// Unlike an edit, it leaves the address and the saved view alone.
export const setLocal = (id, value) => {
  local = { ...local, [id]: value };
  refresh();
};

// For a form, which keeps what was typed until the edit is known to work.
export const editIfValid = (change, onValid) =>
  ask("check", request({ view: wanted.view, edits: [...wanted.edits, change] }), (answer) => {
    if (answer.problem) return showMessage(answer.problem);
    onValid();
    edit(change);
  });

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
  cancel("rested");
  setFlag("unrested", true);
  applyProps({ goal: { value: "" } });
};

const refreshRested = () => {
  if (!rests || !drawn) return;
  ask("rested", request(drawn), (answer) => {
    showAnswer(answer);
    setFlag("unrested", !answer.props);
  });
};

export const refreshAfterMove = () => {
  if (hasFlag("unrested")) refreshRested();
  if (interrupted || document.querySelector(".pane:not([hidden]) [data-refreshed]")) refresh();
  interrupted = false;
};

export const saveView = () => {
  storeState({ ...wanted, tab: currentTab() });
  storeSetUp(wanted);
};

export const activeScore = () => score;

const redraw = ({ notice = "", isFirst = false, continues = false } = {}) => {
  cancel("tab");
  movedTo = filled = null;
  const onAnswer = (answer) => onViewAnswer(answer, notice, isFirst);
  ask("view", { ...request(wanted), links: visitedLinks() }, onAnswer, { continues });
  emit("viewchange");
};

const onViewAnswer = (answer, notice, isFirst) => {
  const isSameScore = answer.drawn && answer.active === score && answer.view.data === drawn?.view.data;
  if (answer.view) {
    showView(answer);
    if (!isFirst) saveView(); // The address stays as it was until something changes.
  } else if (!answer.unanswered) {
    const last = drawn ?? confirmed;
    if (last && wanted !== last) return goBack(answer.problem, last);
    wanted = last ?? { view: null, edits: [] };
  }
  setFlag("empty", !drawn);
  setFlag("stale", Boolean(drawn) && drawn !== wanted);
  // A dialog has nothing to offer for a view that failed, and would cover the buttons that mend it.
  if (drawn !== wanted) openDialog()?.close();
  showMessage(notice || (answer.problem ?? ""), { retry: canRetry(answer), isQuestion: answer.isQuestion && !notice });
  highlightControl(answer.option);
  if (answer.focus) byId(answer.focus).focus();
  // The button that gave an answer has gone, and the keyboard's place with it.
  else if (hasFlag("setup") && document.activeElement === document.body) byId("setup-title").focus();
  if (drawn) showCutoff();
  if (isSameScore && movedTo !== null) emit("cutoffpick", { cutoff: movedTo, score });
  if (!answer.unanswered || settledRequest()) refresh();
};

const showView = (answer) => {
  confirmed = wanted = { view: answer.view, edits: [] };
  columns = answer.columns;
  recordVisit(answer.view.data);
  if (answer.props.data?.options) keepSetUpsOf(answer.props.data.options.map(({ value }) => value));
  if (drawn?.view.data !== answer.view.data) drawn = null; // Another table's figures are never shown.
  const wasSetUp = hasFlag("setup");
  setFlag("setup", answer.asks || !(answer.isSetUp || drawn));
  // On a phone the side bar is far below, and so is the click that led here.
  if (wasSetUp !== hasFlag("setup")) globalThis.scrollTo(0, 0);
  if (answer.drawn) {
    drawn = wanted;
    score = answer.active;
    setFlag("own-cutoff", answer.own);
    cancel("resampled");
    cancel("rested");
    rests = answer.rests;
    setFlag("unrested", true);
    refreshRested();
    for (const pane of document.querySelectorAll(".pane[data-on-demand]")) pane.classList.add("outdated");
  }
  offerTabs(answer.tabs);
  showTab(currentTab() ?? answer.view.spec.tab);
  applyProps(withColumnOptions(answer));
  if (answer.drawn) emit("viewdrawn");
  // The delay is for a server on the same computer, where resampling would take the cores that draw the curve.
  if (answer.resamples) ask("resampled", request(drawn), showAnswer, { delay: 200 });
};

// The controls still show the change that failed. The answer sets them, and the list of uploads, right again.
const goBack = (notice, state = drawn) => {
  wanted = state;
  columns = "";
  redraw({ notice });
};

// Fills the open dialog or tab. A tab that is not a result, such as Data, also works while the view fails.
export const refresh = ({ continues = false } = {}) => {
  const hasDialog = Boolean(openDialog());
  const pane = currentPane();
  const state = hasDialog || pane?.matches(".result") ? drawn : wanted;
  if (!state?.view || isWaiting("view") || hasFlag("setup")) return;
  if (hasDialog) return emit("dialogrefresh", request(state));
  if (!pane?.matches("[data-on-demand]")) return cancel("tab");
  ask("tab", request(state), (answer) => onTabAnswer(answer, pane), { continues });
};

const onTabAnswer = (answer, pane) => {
  // If only a fold or another page was stopped, the tab is right as it stands.
  if (answer.isStopped && filled?.pane === pane && !hasFlag("moved")) {
    local = filled.local;
    return;
  }
  filled = answer.props ? { pane, local } : null;
  showAnswer(answer);
  setFlag("moved", !answer.props);
  pane.classList.toggle("outdated", !answer.props);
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
  if (target.id === "setup-back") goBack("", { view: drawn.view, edits: [...drawn.edits, ["review", false]] });
  if (target.id === "retry") redraw();
});
