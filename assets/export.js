// Downloads and copies.
import { copy } from "./clipboard.js";
import { describedView } from "./dialogs.js";
import { byId, document } from "./page.js";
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
  for (const button of document.querySelectorAll("dialog [data-copies]")) button.disabled = !describedView();
};

// Shows `text` on the button until `work` is done.
const withLabel = async (button, text, work) => {
  const label = (button.dataset.label ??= button.textContent);
  button.firstChild.data = text;
  await work();
  button.firstChild.data = label;
};

const download = (button) =>
  withLabel(button, "Preparing…", async () => {
    downloading.add(button);
    update();
    let request;
    const file = await post(`export/${button.dataset.downloads}`, settledRequest(), (own) => {
      request = Object.assign(own, { responseType: "blob" });
      own.onprogress = ({ loaded }) =>
        loaded > 2 ** 22 && (button.firstChild.data = `${Math.round(loaded / 2 ** 20)} MB…`);
    });
    downloading.delete(button);
    update();
    if (!file) return;
    const name = request.getResponseHeader("Content-Disposition").match(/filename=(.*)/)[1];
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  });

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
