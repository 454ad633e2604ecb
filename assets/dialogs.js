// The Share and Export dialogs. Their buttons work only while the dialog describes the view on the screen.
{
  const roc = (window.roc ??= {});
  const openOne = () => document.querySelector("dialog[open]");
  let described = null; // The view that the open dialog's content was made from, as text.
  let failed = false;

  const textOf = (request) => request && JSON.stringify([request.view, request.edits]);

  // Null while a change is on its way or has failed, or the dialog has not caught up with it.
  roc.describedView = () => (described === textOf(roc.settledRequest()) ? described : null);

  roc.updateDialog = () => {
    const dialog = openOne();
    if (!dialog) return;
    const isCurrent = Boolean(roc.describedView());
    dialog.dataset.state = isCurrent ? "current" : failed ? "failed" : described ? "outdated" : "empty";
    dialog.dispatchEvent(new CustomEvent("dialogupdate", { bubbles: true }));
  };

  roc.openDialog = (channel) => {
    if (document.body.classList.contains("stale")) return document.getElementById("go-back").focus();
    described = null;
    failed = false;
    document.getElementById(`${channel}-dialog`).showModal();
    roc.say("");
    roc.updateDialog();
    roc.refresh();
  };

  roc.fillDialog = (dialog, request) => {
    failed = false;
    roc.updateDialog();
    roc.ask(dialog.dataset.channel, request, (answer) => {
      if (dialog !== openOne()) return;
      roc.showAnswer(answer);
      failed = !answer.props;
      described = failed ? null : textOf(request);
      roc.updateDialog();
    });
  };

  document.addEventListener("click", ({ target, detail }) => {
    // The second click on the button that opened a dialog lands on its backdrop, or on Close.
    if (target.matches("dialog, dialog .close") && detail < 2) target.closest("dialog").close();
    if (!target.matches("dialog .retry")) return;
    roc.say("");
    roc.refresh();
  });
}
