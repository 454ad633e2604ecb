// Work that takes over a second gets a line at the foot of the window: what it is doing, for how long, and Stop.
import { create, document } from "./page.js";

export const SLOW_MILLISECONDS = 1000;
const lines = create("div", { id: "progress" });

// Nothing outside an open dialog can be clicked.
const place = () => {
  const parent = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (lines.parentElement !== parent) parent.append(lines);
};

// `describe` gives the text of the moment. Returns the function to call when the work has ended.
export const showProgress = (describe, stop, since = performance.now()) => {
  const text = create("span", { role: "status" });
  const elapsed = create("small");
  const line = create("p");
  line.append(text, elapsed, create("button", { className: "link", textContent: "Stop", onclick: stop }));
  const update = () => {
    const milliseconds = performance.now() - since;
    if (milliseconds < SLOW_MILLISECONDS) return;
    place();
    if (!line.isConnected) lines.append(line);
    if (text.textContent !== describe()) text.textContent = describe();
    elapsed.textContent = `${Math.floor(milliseconds / 1000)} s`;
  };
  const timer = setInterval(update, 250);
  update();
  return () => {
    clearInterval(timer);
    line.remove();
  };
};
