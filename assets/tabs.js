// Which tab is open, and which control a message is about.
import { byId, document, hasFlag } from "./page.js";
import { applyProps } from "./props.js";

let offered; // The names of the tabs that apply to the view. Undefined until the first has come.

const allTabs = () => [...document.querySelectorAll("[role=tab]")];
const tabs = () => allTabs().filter((tab) => offered?.includes(tab.dataset.tab) ?? true);

export const offerTabs = (names) => {
  offered = names;
};

// Undefined until the first view has come.
export const currentTab = () => document.body.dataset.tab;

export const currentPane = () => byId(`pane-${currentTab()}`);

export const showTab = (name) => {
  document.body.dataset.tab = tabs().some((tab) => tab.dataset.tab === name) ? name : "curve";
  const props = {};
  for (const tab of allTabs()) {
    const isOpen = tab.dataset.tab === currentTab();
    props[tab.id] = { "aria-selected": String(isOpen), tabIndex: isOpen ? 0 : -1 };
    if (offered) props[tab.id].hidden = !offered.includes(tab.dataset.tab);
    props[tab.getAttribute("aria-controls")] = { hidden: !isOpen };
  }
  applyProps(props);
  updateShowMeButton();
};

export const highlightControl = (option) => {
  for (const field of document.querySelectorAll(".asked")) field.classList.remove("asked");
  const prefix = hasFlag("setup") && byId(`setup-${option}-field`) ? "setup-" : "";
  for (const id of option ? [`${prefix}${option}-field`, `${option}-one-field`] : []) {
    const field = byId(id);
    if (field?.closest("#setup-options")) showReadingOptions(true);
    field?.classList.add("asked");
    field?.closest("details")?.setAttribute("open", "");
  }
  updateShowMeButton();
};

export const showReadingOptions = (isOpen) =>
  applyProps({ "setup-options": { hidden: !isOpen }, "setup-more": { "aria-expanded": String(isOpen) } });

const askedControl = () => document.querySelector(".asked:not([hidden])");

const updateShowMeButton = () => {
  const isFar = askedControl()?.closest("[hidden]") ||
    askedControl()?.getBoundingClientRect().bottom > globalThis.innerHeight;
  applyProps({ "to-control": { hidden: !isFar } });
};

const goToControl = () => {
  const pane = askedControl().closest(".pane");
  if (pane) byId(pane.getAttribute("aria-labelledby")).click();
  askedControl().scrollIntoView({ block: "center" });
  askedControl().querySelector("select, button, input:not([aria-hidden])").focus();
  updateShowMeButton();
};

document.addEventListener("click", ({ target }) => {
  // On a narrow screen the rows open far above the cell that was clicked.
  if (target.closest(".cells button")) {
    globalThis.requestAnimationFrame(() => byId("tab-rows").scrollIntoView({ block: "nearest" }));
  }
  if (target.id === "to-control") goToControl();
  if (target.id === "setup-more") showReadingOptions(byId("setup-options").hidden);
  if (target.id === "to-options") document.querySelector("aside").scrollIntoView({ behavior: "smooth" });
});

document.addEventListener("keydown", ({ target, key }) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (target.role !== "tab" || !step) return;
  const shown = tabs().filter((tab) => tab.offsetParent);
  const next = shown.at((shown.indexOf(target) + step) % shown.length);
  next.focus();
  next.click();
});
