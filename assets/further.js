// The Share dialog's list of further columns. Of a wide table, it shows only the first that match the search.
import { columnNames } from "./columns.js";
import { byId, create, document, emit } from "./page.js";
import { applyProps } from "./props.js";
import { setLocal } from "./view.js";

const MOST_LISTED = 100;
const FEWEST_SEARCHED = 13;
let ticked = [];
let matching = [];
let listedFor = null; // What the list was made from. Making it again would move a box from under the pointer.

const most = () => Number(byId("further").dataset.most);

export const tickedColumns = () => ticked;

// Whether the dialog's sentence was written for exactly the columns that are ticked.
export const isDisclosed = () =>
  JSON.stringify(JSON.parse(byId("share-discloses").dataset.further ?? "null")) === JSON.stringify(ticked);

const checkbox = (name) => {
  const label = create("label", { className: "check", title: name });
  label.append(create("input", { type: "checkbox", value: name }), create("span", { textContent: name }));
  return label;
};

const showTicks = () => {
  for (const box of byId("further-list").querySelectorAll("input")) {
    box.checked = ticked.includes(box.value);
    box.disabled = !box.checked && ticked.length >= most();
  }
  const notes = [];
  if (!matching.length) notes.push("No column has that in its name.");
  if (matching.length > MOST_LISTED) {
    notes.push(`These are the first ${MOST_LISTED} of ${matching.length.toLocaleString("en")}. Search for others.`);
  }
  if (ticked.length >= most()) notes.push(`The limit is ${most()} further columns.`);
  applyProps({
    "further-note": { children: notes.join(" ") },
    "further-all": { disabled: new Set([...ticked, ...matching]).size > most() },
    "further-none": { disabled: !ticked.length },
  });
};

export const listColumns = () => {
  const { omitted } = byId("further").dataset;
  const search = byId("further-search").value.trim().toLowerCase();
  if (!omitted || listedFor === omitted + search) return;
  listedFor = omitted + search;
  const taken = new Set(JSON.parse(omitted));
  const offered = columnNames().filter((name) => !taken.has(name));
  matching = offered.filter((name) => name.toLowerCase().includes(search));
  // Ticked columns stay in the list, so that any of them can be unticked.
  const listed = new Set([...matching.slice(0, MOST_LISTED), ...ticked]);
  byId("further-list").replaceChildren(...[...listed].map(checkbox));
  applyProps({
    further: { hidden: !offered.length },
    "further-search": { hidden: offered.length < FEWEST_SEARCHED },
  });
  showTicks();
};

const tick = (names) => {
  ticked = [...new Set(names)];
  showTicks();
  setLocal("further", ticked);
  emit("dialogupdate", "share");
};

export const clearColumns = () => {
  listedFor = null;
  byId("further-search").value = "";
  if (ticked.length) tick([]);
};

document.addEventListener("input", ({ target }) => target.id === "further-search" && listColumns());
document.addEventListener("change", ({ target }) => {
  if (!target.matches("#further-list input")) return;
  tick(target.checked ? [...ticked, target.value] : ticked.filter((name) => name !== target.value));
});
document.addEventListener("click", ({ target }) => {
  if (target.id === "further-all") tick([...ticked, ...matching]);
  if (target.id === "further-none") tick([]);
});
