// Asks for the server's password, above any dialog that is open.
import { byId, document } from "./page.js";
import { applyProps } from "./props.js";

let waiting = null; // How to send the password, and how to tell the action that needs it.

const showProblem = (text) => applyProps({ "password-problem": { children: text } });

export const canAskPassword = () => Boolean(byId("password-dialog"));

// Resolves to whether the server took it. A later action, such as another dropped file, takes this one's place.
export const askPassword = (send) =>
  new Promise((resolve) => {
    waiting?.resolve(false);
    waiting = { send, resolve };
    const dialog = byId("password-dialog");
    dialog.onclose = () => dialog.open || finish(false);
    showProblem("");
    if (!dialog.open) dialog.showModal();
    byId("password").focus();
  });

const finish = (isUnlocked) => {
  byId("password-dialog").close();
  byId("password").value = "";
  waiting?.resolve(isUnlocked);
  waiting = null;
};

const submit = async (form) => {
  if (form.ariaBusy || !waiting) return;
  form.ariaBusy = "true";
  const { reply, problem } = await waiting.send(byId("password").value);
  form.ariaBusy = null;
  if (reply) return finish(true);
  showProblem(problem);
  byId("password").focus();
  byId("password").select();
};

// It is caught on the way down, since forms.js would make an edit of the password.
document.addEventListener("submit", (event) => {
  if (event.target.id !== "password-form") return;
  event.preventDefault();
  event.stopPropagation();
  submit(event.target);
}, true);

// The second click on the button that led here must not take the caret out of the box.
document.addEventListener("mousedown", (event) => {
  if (event.detail > 1 && event.target.id !== "password" && waiting) event.preventDefault();
});
