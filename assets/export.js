// Downloads and copies.
import { copy } from "./clipboard.js";
import { isDescribed } from "./dialogs.js";
import { byId, create, document } from "./page.js";
import { showProgress } from "./progress.js";
import { post } from "./requests.js";
import { currentTab } from "./tabs.js";
import { edit, settledRequest } from "./view.js";

const CHART_OF_TAB = { cutoff: "cutoff", precision: "precision", "follow-up": "time" };

const downloading = new Set();

// A file is made from the view, so it need not wait for the preview. A copy is taken from the dialog itself.
const update = () => {
  for (const button of document.querySelectorAll("[data-downloads]")) {
    button.disabled = downloading.has(button) || !settledRequest();
  }
  for (const button of document.querySelectorAll("dialog [data-copies]")) {
    button.disabled = !isDescribed(byId(button.dataset.copies));
  }
};

const save = (file, name) => {
  const link = create("a", { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
};

// It goes on if the dialog is closed, since the file is still wanted.
const download = async (button) => {
  const label = button.textContent;
  let request;
  let megabytes = 0;
  const describe = () => (megabytes ? `Downloading: ${megabytes} MB` : "Preparing the file");
  const hideProgress = showProgress(describe, () => request.abort());
  button.firstChild.data = "Preparing…";
  downloading.add(button);
  update();
  const file = await post(`export/${button.dataset.downloads}`, settledRequest(), (own) => {
    request = own;
    own.responseType = "blob";
    own.onprogress = ({ loaded }) => (megabytes = Math.floor(loaded / 2 ** 20));
  });
  hideProgress();
  button.firstChild.data = label;
  downloading.delete(button);
  update();
  if (file) save(file, request.getResponseHeader("Content-Disposition").match(/filename=(.*)/)[1]);
};

document.addEventListener("click", ({ target, detail }) => {
  if (detail > 1) return; // A double click does the work once.
  if (target.dataset.downloads) download(target);
  if (target.dataset.copies) copy(target, byId(target.dataset.copies));
});
document.addEventListener("dialogopen", ({ detail }) => {
  const chart = CHART_OF_TAB[currentTab()] ?? "roc";
  if (detail === "export" && settledRequest()?.view.spec.chart !== chart) edit(["chart", chart]);
});
document.addEventListener("dialogupdate", ({ detail }) => detail === "export" && update());
// The Rows tab has a download too.
for (const event of ["viewchange", "viewdrawn"]) document.addEventListener(event, update);
