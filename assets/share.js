// Shared links, and deleting what this browser has stored on the server.
{
  const roc = (window.roc ??= {});
  const byId = (id) => document.getElementById(id);

  // From the address that the browser used, which is the public one behind any proxy.
  roc.linkTo = (key) => `${location.origin}${roc.root()}s/${key}`;

  const open = () => {
    byId("share-made").hidden = true;
    byId("share-link").value = "";
    byId("share-local").hidden = !/^(localhost|.*\.localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);
    roc.openDialog("share");
  };

  const create = async ({ target }) => {
    target.disabled = true;
    const reply = await roc.post("share", roc.drawnRequest());
    target.disabled = false;
    if (!reply) return;
    byId("share-link").value = roc.linkTo(reply.key);
    byId("share-made").hidden = false;
    byId("share-copy").textContent = "Copy";
    byId("share-link").select();
    roc.refresh();
  };

  // navigator.clipboard does not exist on plain HTTP; this does.
  const copy = ({ target }) => {
    byId("share-link").select();
    target.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  };

  const remove = async (data) => {
    if (!confirm(data.startsWith("link:") ? "Delete this link for everybody?" : "Delete this upload from the server?")) return;
    const reply = await roc.post("delete", data);
    if (!reply) return;
    roc.forgetViewsOf(data);
    if (byId("share-link").value.endsWith(data.replace("link:", "/"))) byId("share-made").hidden = true;
    roc.isShowing(data) ? roc.edit(["data", reply.data]) : roc.refresh();
  };

  document.addEventListener("click", (event) => {
    ({ share: open, "share-create": create, "share-copy": copy })[event.target.id]?.(event);
    if (event.target.dataset.deletes) remove(event.target.dataset.deletes);
  });
}
