// Steps through the lesson. The server prepares every step's texts and places, when the lesson is first opened.
import { ask } from "./channels.js";
import { copy } from "./clipboard.js";
import { showMessage } from "./messages.js";
import { byId, document } from "./page.js";
import { applyProps } from "./props.js";
import { showStop } from "./stops.js";

let steps = null;
let current = 0;

const show = (wanted) => {
  const last = steps.length - 1;
  current = Math.max(0, Math.min(last, wanted));
  const board = byId("lesson-board");
  const { texts, places } = steps[current];
  for (const [name, value] of Object.entries(places)) board.style.setProperty(name, value);
  for (const element of board.querySelectorAll("[data-says]")) element.textContent = texts[element.dataset.says];
  for (const { dataset } of board.querySelectorAll("[data-step]")) {
    const step = Number(dataset.step);
    dataset.when = step < current ? "past" : step === current ? "now" : "future";
  }
  // A button that was really disabled would lose the keyboard's focus.
  byId("lesson-back").ariaDisabled = byId("lesson-restart").ariaDisabled = current === 0;
  byId("lesson-step").ariaDisabled = current === last;
};

const fill = ({ props }) => {
  byId("lesson-dialog").dataset.state = props ? "current" : "failed";
  if (!props) {
    showMessage(""); // The page behind still says that it is trying again.
    return byId("lesson-retry").focus();
  }
  applyProps(props);
  steps = JSON.parse(byId("lesson-board").dataset.steps);
  show(0);
  showStop();
  byId("lesson-step").focus();
};

const load = () => {
  byId("lesson-dialog").dataset.state = "empty";
  ask("lesson", {}, fill); // With no view, so that the user's analysis cannot hold it up.
};

const open = () => {
  byId("lesson-dialog").showModal();
  steps ? byId("lesson-step").focus() : load();
};

document.addEventListener("click", ({ target }) => {
  if (target.dataset.opens === "lesson") open();
  if (target.id === "lesson-retry") load();
  if (target.id === "lesson-step") show(current + 1);
  if (target.id === "lesson-back") show(current - 1);
  if (target.id === "lesson-restart") show(0);
  if (target.dataset.program) copy(target, byId(target.dataset.program));
});

document.addEventListener("keydown", (event) => {
  const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!move || !steps || !byId("lesson-dialog").open) return;
  // These keys also go back in the browser's history, extend a selection and scroll a program.
  if (event.altKey || event.metaKey || event.shiftKey || event.target.matches("pre")) return;
  event.preventDefault();
  show(current + move);
});
