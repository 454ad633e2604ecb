// Copies text, and tables: as HTML for Word and spreadsheets, and as tab-separated text for the rest.
import { byId, document } from "./page.js";

const NUMBER = /^[-+]?(\d[\d,]*\.?\d*|\.\d+)(e[-+]?\d+)?%?$/i;
const NEGATIVE_FIGURES = /^-[\d.]+%?( to | \(| ?–)([-\d.%()– ∞]|to)+$/;
const FORMULA = /^[=+\-@]/;

// With a true minus sign, an interval such as "-0.02 to 0.04" cannot be taken for a formula.
const textOf = (element) => {
  const text = element.textContent.replace(/\s+/g, " ").trim();
  return NEGATIVE_FIGURES.test(text) ? text.replaceAll("-", "−") : text;
};

const guarded = (text, guard) => (FORMULA.test(text) && !NUMBER.test(text) ? guard + text : text);

// A spreadsheet strips the quotes around a field, and would run what is inside them.
const field = (text) => (text.startsWith('"') ? `"${text.replaceAll('"', '""')}"` : guarded(text, "'"));

// Word would print an apostrophe, so here the guard is a space of no width.
const escaped = (text) =>
  Object.assign(document.createElement("p"), { textContent: guarded(text, "\u200b") }).innerHTML;

// The format keeps Excel from making a date of "1-2".
const htmlCell = (text, tag) =>
  `<${tag}${NUMBER.test(text) ? "" : ` style='mso-number-format:"\\@"'`}>${escaped(text)}</${tag}>`;

// A column that holds only pictures is left out.
const linesOf = (table) => {
  const pictures = table.querySelector(".interval-bar")?.closest("td").cellIndex;
  return [...table.rows].map((row) => [...row.cells].filter((cell) => cell.cellIndex !== pictures).map(textOf));
};

const asText = (lines) => lines.map((cells) => cells.map(field).join("\t")).join("\n");

const asHtml = (lines) => {
  const rows = lines.map((cells, row) => `<tr>${cells.map((text) => htmlCell(text, row ? "td" : "th")).join("")}</tr>`);
  return `<table border="1" cellpadding="4" style="border-collapse:collapse">${rows.join("")}</table>`;
};

// The table in `source`, with its footnotes, by media type.
const tableFormats = (source) => {
  const lines = linesOf(source.querySelector("table"));
  const notes = [byId(`${source.id}-footnotes`)].filter(Boolean).map(textOf);
  return {
    "text/plain": [asText(lines), ...notes.map(field)].join("\n\n"),
    "text/html": `<meta charset="utf-8">${asHtml(lines)}${notes.map((note) => `<p>${escaped(note)}</p>`).join("")}`,
  };
};

// Unlike `navigator.clipboard`, this way also works on plain HTTP.
export const copy = (button, source) => {
  const formats = source.querySelector("table") ? tableFormats(source) : { "text/plain": source.textContent };
  const fill = (event) => {
    for (const [type, content] of Object.entries(formats)) event.clipboardData.setData(type, content);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  document.getSelection().selectAllChildren(source);
  const done = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (done) document.getSelection().removeAllRanges();
  const label = (button.dataset.label ??= button.textContent);
  button.firstChild.data = done ? "Copied" : "Press Ctrl+C";
  setTimeout(() => (button.firstChild.data = label), 1500);
};

document.addEventListener("click", ({ target }) => {
  if (target.dataset.copiesTable) copy(target, byId(target.dataset.copiesTable));
});
