// Making a shared link, and the code that embeds one.
import { describedView } from "./dialogs.js";
import { clearColumns, isDisclosed, listColumns, tickedColumns } from "./further.js";
import { byId, document } from "./page.js";
import { applyProps } from "./props.js";
import { linkTo, post, rootPath } from "./requests.js";
import { refresh, settledRequest } from "./view.js";

const FRAME_HEIGHT = 640;
let made = null; // The newest link's key, and the choices that it was made from.
let earlier = null; // The key and title of a link in the list, whose code was asked for.
let isCreating = false;

const chosenHere = () => ({ "share-expiry": byId("share-expiry").value, further: tickedColumns() });

// Nothing until the dialog says what a link with these choices would disclose.
const choices = () => describedView() && isDisclosed() && describedView() + JSON.stringify(chosenHere());

const fill = (id, text) => {
  if (byId(id).value !== text) byId(id).value = text;
};

const frameCode = (key) =>
  `<iframe src="${location.origin}${rootPath()}embed/${key}" title="ROC curve" width="100%" height="${FRAME_HEIGHT}" ` +
  'style="max-width:900px;border:0" loading="lazy"></iframe>';

const offerCode = (link) => {
  const isOffered = Boolean(link && byId("embed-sites").textContent);
  fill("embed-code", isOffered ? frameCode(link.key) : "");
  applyProps({
    "embed-offer": { hidden: !isOffered },
    "embed-label": { children: `Code to embed ${link?.title ?? "it"} in a page` },
  });
};

// The link is hidden once the view, the columns or the expiry differ from what it was made with.
const update = () => {
  if (describedView()) listColumns();
  const isMade = Boolean(made) && made.choices === choices();
  fill("share-link", isMade ? linkTo(made.key) : "");
  offerCode(earlier ?? (isMade ? made : null));
  const label = isCreating ? "Creating…" : isMade ? "Link created" : "Create link";
  applyProps({
    "share-made": { hidden: !isMade },
    "share-create": { disabled: isCreating || isMade || !choices(), children: label },
    "share-expiry": { disabled: isCreating },
    "share-discloses": { "aria-busy": String(!isDisclosed()) },
  });
};

const reset = () => {
  made = earlier = null;
  clearColumns();
  const isLocal = /^(localhost|.*\.localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);
  applyProps({ "share-local": { hidden: !isLocal } });
};

const offerCopy = (id) => {
  applyProps({ "share-copy": { children: "Copy" }, "embed-copy": { children: "Copy" } });
  byId(id).focus();
  byId(id).select();
};

const showCodeOf = (button) => {
  const key = button.dataset.embeds;
  earlier = { key, title: `s/${key.slice(0, 6)}…` };
  update();
  offerCopy("embed-code");
};

const create = async () => {
  const chosen = choices();
  const request = { ...settledRequest(), local: chosenHere() };
  isCreating = true;
  earlier = null;
  byId("further").inert = true;
  update();
  const reply = await post("share", request);
  isCreating = false;
  byId("further").inert = false;
  if (reply) made = { key: reply.key, choices: chosen };
  update();
  if (!reply) return;
  offerCopy("share-link");
  refresh();
};

// navigator.clipboard does not exist on plain HTTP; this does.
const copy = (button, id) => {
  byId(id).select();
  applyProps({ [button.id]: { children: document.execCommand("copy") ? "Copied" : "Press Ctrl+C" } });
};

export const forgetLink = (data) => {
  if (data === `link:${made?.key}`) made = null;
  if (data === `link:${earlier?.key}`) earlier = null;
  update();
};

document.addEventListener("click", ({ target }) => {
  if (target.id === "share-create") create();
  if (target.id === "share-copy") copy(target, "share-link");
  if (target.id === "embed-copy") copy(target, "embed-code");
  if (target.dataset.embeds) showCodeOf(target);
});
// A tick was meant for the view that was on the page. The compact view has no dialog.
document.addEventListener("viewchange", () => byId("share-dialog") && clearColumns());
document.addEventListener("dialogopen", ({ detail }) => detail === "share" && reset());
document.addEventListener("change", ({ target }) => target.id === "share-expiry" && update());
document.addEventListener("dialogupdate", ({ detail }) => detail === "share" && update());
