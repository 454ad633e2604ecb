// The slider's stops, with the texts and marker positions that the server prepared for each. Nothing is computed here.
import { placeCursors } from "./cursors.js";
import { byId, document } from "./page.js";
import { fillBox } from "./typing.js";

let prepared = {};
let stop = 0;

const decodeFloats = (text) => {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length).map((_, index) => characters.charCodeAt(index));
  return new Float32Array(bytes.buffer);
};

export const loadStops = (sent) => {
  const more = { ...sent };
  for (const [name, value] of Object.entries(sent)) {
    if (name.startsWith("text:")) more[name] = value.split("\n");
    if (name.startsWith("cursors:")) {
      more[name] = value.map((c) => ({ ...c, x: decodeFloats(c.x), y: c.y && decodeFloats(c.y) }));
    }
  }
  prepared = more.slider ? more : { ...prepared, ...more };
  if (more.slider) stop = more.slider.current;
  showStop();
};

export const showStop = () => {
  if (!prepared.slider) return;
  for (const element of document.querySelectorAll("[data-follows]")) {
    const text = prepared[`text:${element.dataset.follows}`]?.[stop] ?? "";
    if (element.textContent !== text) element.textContent = text;
  }
  placeCursors((id) => prepared[`cursors:${id}`], stop);
};

export const showCutoff = () => {
  const text = (name) => prepared[`text:${name}`][stop];
  const said = `${text("condition")}: sensitivity ${text("sensitivity")}, specificity ${text("specificity")}`;
  fillBox(byId("cutoff"), text("cutoff"));
  byId("cutoff-slider").value = prepared.slider.places[stop];
  byId("cutoff-slider").setAttribute("aria-valuetext", said);
};

export const currentStop = () => stop;

// Each stop's position on the slider's track, and its cutoff as text.
export const stopPlaces = () => prepared.slider?.places;
export const stopCutoffs = () => prepared["text:cutoff"];

export const selectStop = (index) => {
  const hasMoved = index !== stop;
  stop = index;
  showCutoff();
  if (hasMoved) showStop();
  return hasMoved;
};
