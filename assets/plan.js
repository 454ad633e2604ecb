// The page that plans a study: it posts the form and shows the answer. The address holds the form, so it can be sent on.
const { document, location, history, getSelection } = globalThis;
const byId = (id) => document.getElementById(id);
const form = byId("assumptions");
const TYPING_PAUSE = 350;
let latest = 0;
let timer;

const restore = () => {
  for (const [name, value] of new URLSearchParams(location.search)) {
    const control = form.elements.namedItem(name);
    if (control?.type === "checkbox") control.checked = true;
    else if (control) control.value = value;
  }
};

// A disabled control is left out of the form's data.
const showFields = () => {
  for (const field of form.querySelectorAll("[data-aims]")) {
    field.hidden = !field.dataset.aims.split(" ").includes(byId("aim").value);
    field.querySelector("input").disabled = field.hidden;
  }
};

const ask = async (values) => {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(location.pathname, { method: "POST", headers, body: JSON.stringify(values) });
    return await response.json();
  } catch {
    return { problem: "The server did not answer. Press Enter in any box to try again." };
  }
};

const listItem = (text) => Object.assign(document.createElement("li"), { textContent: text });

const show = ({ problem, option, texts, lists, figure }) => {
  byId("message").textContent = problem ?? "";
  for (const control of form.elements) control.setAttribute("aria-invalid", control.name === option);
  byId("answer").hidden = Boolean(problem);
  byId("answer").setAttribute("aria-busy", false);
  if (problem) return;
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = text;
  for (const [id, items] of Object.entries(lists)) byId(id).replaceChildren(...items.map(listItem));
  Object.assign(byId("copy"), { textContent: "Copy", disabled: false });
  const layout = { ...figure.layout, dragmode: false };
  globalThis.Plotly.newPlot("plan-chart", figure.data, layout, { displayModeBar: false, responsive: true });
};

const update = (delay) => {
  const request = ++latest;
  showFields();
  byId("answer").setAttribute("aria-busy", true);
  byId("copy").disabled = true;
  clearTimeout(timer);
  timer = setTimeout(async () => {
    const values = Object.fromEntries(new FormData(form));
    history.replaceState(null, "", `?${new URLSearchParams(values)}`);
    const answer = await ask(values);
    if (request === latest) show(answer);
  }, delay);
};

// navigator.clipboard does not exist on plain HTTP; this does.
const copy = () => {
  getSelection().selectAllChildren(byId("protocol"));
  const isCopied = document.execCommand("copy");
  if (isCopied) getSelection().removeAllRanges();
  byId("copy").textContent = isCopied ? "Copied" : "Press Ctrl+C";
};

form.addEventListener("input", ({ target }) => update(target.type === "text" ? TYPING_PAUSE : 0));
form.addEventListener("keydown", ({ key, target }) => key === "Enter" && target.type === "text" && update(0));
byId("copy").addEventListener("click", copy);
restore();
update(0);
