// Making a shared link.
import { describedView } from "./dialogs.js";
import { byId, document } from "./page.js";
import { applyProps } from "./props.js";
import { linkTo, post } from "./requests.js";
import { refresh, settledRequest } from "./view.js";

let made = null; // The newest link's key, and the choices that it was made from.
let isCreating = false;

const choices = () => describedView() && `${describedView()} ${byId("share-expiry").value}`;

// The link is hidden once the view or the expiry differs from what it was made with.
const update = () => {
  const isMade = Boolean(made) && made.choices === choices();
  const link = isMade ? linkTo(made.key) : "";
  if (byId("share-link").value !== link) byId("share-link").value = link;
  const label = isCreating ? "Creating…" : isMade ? "Link created" : "Create link";
  applyProps({
    "share-made": { hidden: !isMade },
    "share-create": { disabled: isCreating || isMade || !choices(), children: label },
    "share-expiry": { disabled: isCreating },
  });
};

const reset = () => {
  made = null;
  const isLocal = /^(localhost|.*\.localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);
  applyProps({ "share-local": { hidden: !isLocal } });
};

const create = async () => {
  const chosen = choices();
  const request = { ...settledRequest(), local: { "share-expiry": byId("share-expiry").value } };
  isCreating = true;
  update();
  const reply = await post("share", request);
  isCreating = false;
  if (reply) made = { key: reply.key, choices: chosen };
  update();
  if (!reply) return;
  applyProps({ "share-copy": { children: "Copy" } });
  byId("share-link").focus();
  byId("share-link").select();
  refresh();
};

// navigator.clipboard does not exist on plain HTTP; this does.
const copy = () => {
  byId("share-link").select();
  applyProps({ "share-copy": { children: document.execCommand("copy") ? "Copied" : "Press Ctrl+C" } });
};

export const forgetLink = (data) => {
  if (data === `link:${made?.key}`) made = null;
  update();
};

document.addEventListener("click", ({ target }) => {
  if (target.id === "share-create") create();
  if (target.id === "share-copy") copy();
});
document.addEventListener("dialogopen", ({ detail }) => detail === "share" && reset());
document.addEventListener("change", ({ target }) => target.id === "share-expiry" && update());
document.addEventListener("dialogupdate", ({ detail }) => detail === "share" && update());
