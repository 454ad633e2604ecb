// Forms and menus. A form's boxes make one edit together, and its dialog stays open until the server accepts that.
import { countRows } from "./counts.js";
import { showMessage } from "./messages.js";
import { byId, document } from "./page.js";
import { sendCounts } from "./upload.js";
import { editIfValid } from "./view.js";

const submit = async (form) => {
  if (form.ariaBusy) return;
  const values = [...form.querySelectorAll("input, select")].map(({ value }) => value);
  const name = form.dataset.submits;
  if (name !== "counts") return editIfValid([name, values], () => finish(form));
  form.ariaBusy = "true";
  if (await sendCounts(countRows(values))) form.closest("dialog").close();
  form.ariaBusy = null;
};

const finish = (form) => {
  const dialog = form.closest("dialog");
  if (dialog) form.reset();
  dialog?.close();
};

const open = (name) => {
  byId(`${name}-dialog`).showModal();
  byId(`${name}-dialog`).querySelector("input").focus();
  showMessage("");
};

// A column's name goes in where the caret is, spelled as a formula needs it.
const insert = (text) => {
  const box = byId("derive-formula");
  box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
  box.focus();
};

const closeMenus = (except) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu === except;
};

document.addEventListener("submit", (event) => {
  event.preventDefault();
  submit(event.target);
});

document.addEventListener("click", ({ target, detail }) => {
  closeMenus(target.closest("summary")?.parentElement);
  const name = target.closest("[data-form]")?.dataset.form;
  if (name && detail < 2) open(name);
  if (target.dataset.inserts) insert(target.dataset.inserts);
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus());
document.addEventListener("toggle", ({ target }) => {
  if (target.matches(".menu[open]")) target.scrollIntoView({ block: "nearest" });
}, true);
