// Making a shared link.
{
  const roc = (window.roc ??= {});
  const byId = (id) => document.getElementById(id);
  let made = null; // The newest link's key, and the choices that it was made from.
  let isCreating = false;

  // From the address that the browser used, which is the public one behind any proxy.
  roc.linkTo = (key) => `${location.origin}${roc.root()}s/${key}`;

  const choices = () => roc.describedView() && `${roc.describedView()} ${byId("share-expiry").value}`;

  // A link is shown only under the text and the expiry that are its own.
  const update = () => {
    const isMade = Boolean(made) && made.choices === choices();
    const link = isMade ? roc.linkTo(made.key) : "";
    if (byId("share-link").value !== link) byId("share-link").value = link;
    byId("share-made").hidden = !isMade;
    byId("share-create").disabled = isCreating || isMade || !choices();
    byId("share-create").textContent = isCreating ? "Creating…" : isMade ? "Link created" : "Create link";
    byId("share-expiry").disabled = isCreating;
  };

  const open = () => {
    made = null;
    byId("share-local").hidden = !/^(localhost|.*\.localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);
    roc.openDialog("share");
  };

  const create = async () => {
    const chosen = choices();
    const request = { ...roc.settledRequest(), local: { "share-expiry": byId("share-expiry").value } };
    isCreating = true;
    update();
    const reply = await roc.post("share", request);
    isCreating = false;
    if (reply) made = { key: reply.key, choices: chosen };
    update();
    if (!reply) return;
    byId("share-copy").textContent = "Copy";
    byId("share-link").focus();
    byId("share-link").select();
    roc.refresh();
  };

  // navigator.clipboard does not exist on plain HTTP; this does.
  const copy = ({ target }) => {
    byId("share-link").select();
    target.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  };

  roc.forgetLink = (data) => {
    if (data === `link:${made?.key}`) made = null;
    update();
  };

  document.addEventListener("click", (event) => {
    ({ share: open, "share-create": create, "share-copy": copy })[event.target.id]?.(event);
  });
  document.addEventListener("change", ({ target }) => target.id === "share-expiry" && update());
  document.addEventListener("dialogupdate", ({ target }) => target.id === "share-dialog" && update());
}
