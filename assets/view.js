// What the page shows. A state is a view that the server has confirmed, and the edits made since.
{
  const roc = (window.roc ??= {});
  const is = (name, on) => document.body.classList.toggle(name, on);
  let wanted = { view: null, edits: [] };
  let drawn = null; // The last state that worked. It stays on the page when `wanted` does not.
  let columns = "";
  let local = {};
  let interrupted = false;
  let movedTo = null; // Where the slider went while an answer was on its way.
  const left = new Map(); // How each upload was set up when another was opened.

  const canRetry = (answer) => answer.unanswered || answer.option === "busy";

  const request = (state) => ({
    view: state.view,
    edits: roc.tab ? [...state.edits, ["tab", roc.tab]] : state.edits,
    columns,
    local,
  });
  // What the controls and the figures both show. Null while a change is on its way, or has failed.
  roc.settledRequest = () => (drawn === wanted && !document.body.classList.contains("awaits-view") ? request(drawn) : null);

  const dataOf = (state) => state.edits.findLast(([id]) => id === "data")?.[1] ?? state.view?.data;

  // The page leaves data that is gone, but not other data that has been chosen in the meantime.
  roc.deleted = (data, instead) => {
    if (dataOf(wanted) === data) return roc.edit(["data", instead]);
    if (data.startsWith("link:")) return roc.refresh();
    columns = ""; // So that the list of uploads is sent again.
    redraw();
  };

  roc.say = (text, { retry = false } = {}) => {
    const inDialog = document.querySelector("dialog[open] [role=alert]");
    if (inDialog) {
      inDialog.textContent = text;
      return inDialog.scrollIntoView({ block: "nearest" });
    }
    document.getElementById("message").textContent = text;
    is("says", Boolean(text));
    is("unanswered", Boolean(retry));
  };

  roc.edit = (...edits) => {
    for (const [id, value] of edits) {
      if (id === "tab") roc.showTab(value);
      else if (id.startsWith("local:")) local = { ...local, [id.slice(6)]: value };
    }
    const changes = edits.filter(([id]) => id !== "tab" && !id.startsWith("local:"));
    if (!changes.length) {
      roc.save();
      return roc.refresh();
    }
    const [, data] = changes.find(([id]) => id === "data") ?? [];
    if (data) {
      left.set(dataOf(wanted), wanted);
      local = {};
    }
    const returned = data?.startsWith("upload:") && left.get(data);
    wanted = returned ? { ...returned } : { view: wanted.view, edits: [...wanted.edits, ...changes] };
    leavePages();
    redraw();
  };

  const leavePages = () => {
    local = Object.fromEntries(Object.entries(local).filter(([id]) => !id.endsWith("-page")));
  };

  // The slider has already shown its result, so the server hears of it only with the next request.
  roc.moved = (cutoff) => {
    drawn.edits = [["cutoff", cutoff]];
    movedTo = cutoff;
    leavePages();
    is("own-cutoff", true);
    is("moved", true); // Until the open tab has been filled again.
    interrupted ||= document.body.classList.contains("awaits-tab");
    roc.forget("tab");
    roc.apply({ goal: { value: "" } });
  };

  roc.rested = () => {
    if (interrupted || document.querySelector(".pane:not([hidden]) [data-refreshed]")) roc.refresh();
    interrupted = false;
  };

  roc.save = () => roc.remember({ ...wanted, tab: roc.tab });

  const redraw = ({ notice = "", isFirst = false } = {}) => {
    for (const channel of ["tab", "share", "export"]) roc.forget(channel);
    movedTo = null;
    roc.ask("view", request(wanted), (answer) => {
      const isSameScore = answer.drawn && answer.active === roc.activeScore && answer.view.data === drawn?.view.data;
      if (answer.view) {
        wanted = { view: answer.view, edits: [] };
        columns = answer.columns;
        if (answer.drawn) {
          drawn = wanted;
          roc.activeScore = answer.active;
          is("own-cutoff", answer.own);
          roc.forget("resampled");
          for (const pane of document.querySelectorAll(".pane:not(#pane-curve)")) pane.classList.add("outdated");
        }
        roc.showTab(roc.tab ?? answer.view.spec.tab);
        roc.apply(roc.withColumns(answer));
        // After a pause: on one computer, resampling would take the cores that draw the curve.
        if (answer.resamples) roc.ask("resampled", request(drawn), roc.showAnswer, { pause: 200 });
        if (!isFirst) roc.save(); // The address stays as it was until something changes.
      } else if (!answer.unanswered) {
        const hasChanged = drawn && wanted !== drawn;
        wanted = drawn ?? { view: null, edits: [] };
        if (hasChanged) return goBack(answer.problem);
      }
      is("empty", !drawn);
      is("stale", Boolean(drawn) && drawn !== wanted);
      // A dialog has nothing to offer for a view that failed, and would hide the ways out.
      if (drawn !== wanted) document.querySelector("dialog[open]")?.close();
      roc.say(answer.problem ?? notice, { retry: canRetry(answer) });
      roc.pointTo(answer.option);
      if (drawn) roc.showCutoff();
      if (isSameScore && movedTo !== null) roc.goToCutoff(movedTo);
      if (!answer.unanswered || roc.settledRequest()) roc.refresh();
    });
    roc.updateDialog();
  };

  // The controls still show the change that failed. The answer sets them, and the list of uploads, right again.
  const goBack = (notice) => {
    wanted = drawn;
    columns = "";
    redraw({ notice });
  };

  // Fill the open dialog or tab. The Data tab helps to put a failing view right; the others go with the curve.
  roc.refresh = () => {
    const dialog = document.querySelector("dialog[open]");
    const state = roc.tab === "data" && !dialog ? wanted : drawn;
    if (!state?.view || document.body.classList.contains("awaits-view")) return;
    if (dialog) return roc.fillDialog(dialog, request(state));
    const { tab } = roc;
    if (tab === "curve") return;
    roc.ask("tab", request(state), (answer) => {
      roc.showAnswer(answer);
      is("moved", !answer.props);
      document.getElementById(`pane-${tab}`).classList.toggle("outdated", !answer.props);
    });
  };

  roc.showAnswer = (answer) => {
    if (answer.props) roc.apply(answer.props);
    if (answer.problem) roc.say(answer.problem, { retry: canRetry(answer) });
  };

  roc.start = () => {
    const { state, notice } = roc.recall();
    wanted = { view: state?.view ?? null, edits: state?.edits ?? [] };
    if (state?.tab) roc.showTab(state.tab);
    redraw({ notice, isFirst: true });
  };

  roc.picked = () => {
    for (const { prop_id, value } of dash_clientside.callback_context.triggered) {
      const id = prop_id.replace(/\.value$/, "");
      if (roc.differs(id, "value", value)) roc.edit([id, value ?? null]);
    }
  };

  document.addEventListener("click", ({ target }) => {
    const edits = target.closest("[data-edits]")?.dataset.edits;
    if (edits) roc.edit(...JSON.parse(edits));
    if (target.id === "go-back") goBack();
    if (target.id === "retry") redraw();
  });

  window.dash_clientside = Object.assign(window.dash_clientside ?? {}, { roc });
}
