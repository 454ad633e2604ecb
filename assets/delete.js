// Deletes an upload or a link, after a confirmation that names it and says what stays public.
import { forgetViewsOf } from "./history.js";
import { showMessage } from "./messages.js";
import { byId, document } from "./page.js";
import { post } from "./requests.js";
import { forgetLink } from "./share.js";
import { leaveDeleted } from "./view.js";

const deleting = new Set();

const aboutUpload = (name) =>
  `Delete the upload “${name}” from the server?\n\n` +
  "Links made from it stay public, with their rows, until they expire or you delete them under Share.";

const aboutLink = (row) => {
  const { textContent, href } = row.querySelector("a");
  return (
    `Delete the link “${textContent}”, made ${row.querySelector("time").textContent}?\n${href}\n\n` +
    "It stops working for everybody. Links that others made from it stay public, and they keep what they exported."
  );
};

const question = (button, data) => {
  if (data.startsWith("link:")) return aboutLink(button.closest("tr"));
  const list = byId("data");
  if (list.value === data) return aboutUpload(list.selectedOptions[0].textContent);
  showMessage("Nothing was deleted: the data that you chose in the list is not open yet.");
};

const remove = async (button) => {
  const data = button.dataset.deletes;
  const text = !deleting.has(data) && question(button, data);
  if (!text || !globalThis.confirm(text)) return;
  deleting.add(data);
  const reply = await post("delete", data);
  deleting.delete(data);
  if (!reply) return;
  forgetViewsOf(data);
  forgetLink(data);
  leaveDeleted(data, reply.data);
};

// By the second click of a double click, another row may have moved under the pointer.
document.addEventListener("click", ({ target, detail }) => target.dataset.deletes && detail < 2 && remove(target));
