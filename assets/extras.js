// Fills the readout's fold of further figures. While it is closed, it costs nothing.
import { ask, cancel } from "./channels.js";
import { byId, document } from "./page.js";
import { settledRequest, showAnswer } from "./view.js";

const fill = () => {
  const fold = byId("extras-fold");
  if (!fold.open) return cancel("extras");
  const request = settledRequest();
  if (!request || fold.dataset.filled) return;
  ask("extras", request, (answer) => {
    showAnswer(answer);
    if (answer.props) fold.dataset.filled = "true";
  });
};

document.addEventListener("viewdrawn", () => {
  cancel("extras");
  delete byId("extras-fold").dataset.filled;
  fill();
});
document.addEventListener("toggle", ({ target }) => target.id === "extras-fold" && fill(), true);
