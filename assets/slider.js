// Turns drags, keys and clicks on a chart into moves between the slider's stops.
import { document } from "./page.js";
import { currentStop, selectStop, stopCutoffs, stopPlaces } from "./stops.js";
import { activeScore, edit, recordCutoff, refreshAfterMove, saveView } from "./view.js";

let dragging = false;
let draggedTo = null;
let restTimer;

const moveTo = (stop) => {
  if (!selectStop(stop)) return;
  recordCutoff(stopCutoffs()[stop]);
  if (!dragging) rest(250);
};

// The open tab is refreshed once the slider has been still for this many milliseconds.
const rest = (pause) => {
  clearTimeout(restTimer);
  saveView();
  restTimer = setTimeout(refreshAfterMove, pause);
};

// A cutoff that is one of the stops needs no request.
document.addEventListener("cutoffpick", ({ detail: { cutoff, score } }) => {
  if (score !== activeScore()) return edit(["active", score], ["cutoff", cutoff]);
  const stop = stopCutoffs().indexOf(cutoff);
  stop < 0 ? edit(["cutoff", cutoff]) : moveTo(stop);
});

document.addEventListener("input", ({ target }) => {
  const places = stopPlaces();
  if (target.id !== "cutoff-slider" || !places) return;
  const stop = currentStop();
  const place = target.valueAsNumber;
  // Firefox repeats a drag's last place once the button is up. That is not an arrow key.
  if (!dragging && place === draggedTo) return;
  draggedTo = dragging ? place : null;
  const distance = (index) => Math.abs(places[index] - place);
  let nearest = places.reduce((best, _, index) => (distance(index) < distance(best) ? index : best), stop);
  // An arrow key moves by far less than the gap between stops, and means the next one.
  if (!dragging && nearest === stop) nearest += Math.sign(place - places[stop]);
  moveTo(Math.max(0, Math.min(places.length - 1, nearest)));
});

document.addEventListener("pointerdown", ({ target }) => {
  dragging = target.id === "cutoff-slider";
  if (dragging) clearTimeout(restTimer);
});
document.addEventListener("keydown", () => (draggedTo = null));
// A touch ends with touchend even where the browser has cancelled its pointer.
for (const ending of ["mouseup", "touchend", "touchcancel", "keydown"]) {
  document.addEventListener(ending, () => {
    if (dragging) rest(0);
    dragging = false;
  });
}
