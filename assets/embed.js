// The compact view in another site's frame. The server gives it one link's data, and no route that stores anything.
import { onRender } from "./internals.js";
import { byId } from "./page.js";
import { isEmbedded } from "./history.js";
import { openView } from "./view.js";

const start = () => {
  let isOpen = false;
  onRender(() => {
    if (isOpen || !byId("embed")) return;
    isOpen = true;
    openView();
  });

  // The page would take a paste or a drop for an upload, and the browser would open a dropped file in the frame.
  globalThis.addEventListener("paste", (event) => event.stopPropagation(), true);
  for (const type of ["dragover", "dragleave", "drop"]) {
    globalThis.addEventListener(type, (event) => {
      event.stopPropagation();
      event.preventDefault();
    }, true);
  }
};

if (isEmbedded) start();
