// Copies text, and tables: as HTML for Word and spreadsheets, and as tab-separated text for the rest.
import { ask, cancel } from "./channels.js";
import { byId, create, document } from "./page.js";
import { settledRequest, showAnswer } from "./view.js";

const NUMBER = /^[-+]?(\d[\d,]*\.?\d*|\.\d+)(e[-+]?\d+)?%?$/i;
const NEGATIVE_FIGURES = /^-[\d.]+%?( to | \(| ?–)([-\d.%()– ∞]|to)+$/;
const FORMULA = /^[=+\-@]/;

// With a true minus sign, an interval such as "-0.02 to 0.04" cannot be taken for a formula.
const tidied = (content) => {
  const text = content.replace(/\s+/g, " ").trim();
  return NEGATIVE_FIGURES.test(text) ? text.replaceAll("-", "−") : text;
};

const guarded = (text, guard) => (FORMULA.test(text) && !NUMBER.test(text) ? guard + text : text);

// A spreadsheet strips the quotes around a field, and would run what is inside them.
const field = (text) => (text.startsWith('"') ? `"${text.replaceAll('"', '""')}"` : guarded(text, "'"));

// Word would print an apostrophe, so here the guard is a space of no width.
const escaped = (text) => create("p", { textContent: guarded(text, "\u200b") }).innerHTML;

// The format keeps Excel from making a date of "1-2".
const htmlCell = (text, tag) =>
  `<${tag}${NUMBER.test(text) ? "" : ` style='mso-number-format:"\\@"'`}>${escaped(text)}</${tag}>`;

// A column that holds only pictures is left out.
const linesOf = (table) => {
  const pictures = table.querySelector(".interval-bar")?.closest("td").cellIndex;
  const textsOf = (row) => [...row.cells].filter((cell) => cell.cellIndex !== pictures).map((cell) => cell.textContent);
  return [...table.rows].map(textsOf);
};

const asText = (lines) => lines.map((cells) => cells.map(field).join("\t")).join("\n");

const asHtml = (lines) => {
  const rows = lines.map((cells, row) => `<tr>${cells.map((text) => htmlCell(text, row ? "td" : "th")).join("")}</tr>`);
  return `<table border="1" cellpadding="4" style="border-collapse:collapse">${rows.join("")}</table>`;
};

// A table with its footnotes, by media type.
const tableFormats = ({ lines, footnotes }) => {
  const cells = lines.map((line) => line.map(tidied));
  const notes = footnotes ? [tidied(footnotes)] : [];
  return {
    "text/plain": [asText(cells), ...notes.map(field)].join("\n\n"),
    "text/html": `<meta charset="utf-8">${asHtml(cells)}${notes.map((note) => `<p>${escaped(note)}</p>`).join("")}`,
  };
};

const formatsOf = (source) => {
  const table = source.querySelector("table");
  if (!table) return { "text/plain": source.textContent };
  return tableFormats({ lines: linesOf(table), footnotes: byId(`${source.id}-footnotes`)?.textContent });
};

// What the next copy gives. A browser refuses to copy long after a click, and then this waits for Ctrl+C.
let offer = null;

const withdrawOffer = () => {
  if (offer) offer.button.firstChild.data = offer.button.dataset.label;
  offer = null;
};

// Unlike `navigator.clipboard`, this way also works on plain HTTP.
export const copy = (button, source, formats = formatsOf(source)) => {
  withdrawOffer();
  button.dataset.label ??= button.textContent;
  button.firstChild.data = "Press Ctrl+C";
  offer = { button, formats };
  document.getSelection().selectAllChildren(source);
  document.execCommand("copy");
};

document.addEventListener("copy", (event) => {
  if (!offer) return;
  const { button, formats } = offer;
  offer = null;
  for (const [type, content] of Object.entries(formats)) event.clipboardData.setData(type, content);
  event.preventDefault();
  document.getSelection().removeAllRanges();
  button.firstChild.data = "Copied";
  setTimeout(() => (button.firstChild.data = button.dataset.label), 1500);
});
for (const type of ["pointerdown", "input", "viewchange"]) document.addEventListener(type, withdrawOffer);

// The page has only some rows of an `abridged` table, so the server is asked for all.
const copyTable = (button, source) => {
  if (!source.matches(".abridged")) return copy(button, source);
  const request = settledRequest();
  if (!request) return;
  ask("whole-table", { ...request, local: { ...request.local, table: source.id } }, (answer) => {
    if (answer.lines) copy(button, source, tableFormats(answer));
    else if (!answer.isStopped) showAnswer(answer);
  });
};

document.addEventListener("viewchange", () => cancel("whole-table"));
document.addEventListener("click", ({ target }) => {
  if (target.dataset.copiesTable) copyTable(target, byId(target.dataset.copiesTable));
});
