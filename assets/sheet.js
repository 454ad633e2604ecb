// The user's first rows on the set-up screen. A click on a column offers its uses; one on a row's number picks the names.
import { createElement, useState } from "./internals.js";
import { editButton } from "./native.js";

const USES = { outcome: "Use as the outcome", score: "Use as a score" };
const ROLES = { data: "", other: "skipped" };

const uses = ({ name, role }, close) =>
  createElement(
    "div",
    { className: "uses buttons", role: "group", "aria-label": name, onClick: close },
    createElement("b", null, name),
    Object.entries(USES).map(([use, text]) => use !== role && editButton([[use, name]], { key: use }, text)),
    role === "score" && editButton([["remove-score", name]], {}, "Remove this score"),
    createElement("button", { className: "link" }, "Cancel"),
  );

const rowNumber = ({ number, role }, picksNames) => {
  const text = [number, ROLES[role] ?? role].filter(Boolean).join(" · ");
  const title = `Take the names from row ${number}`;
  const isPickable = picksNames && number;
  return createElement(
    "th",
    { scope: "row" },
    isPickable ? editButton([["header_row", `${number}`]], { title }, text) : text,
  );
};

export const Sheet = ({ id, columns, rows, picksNames }) => {
  const [picked, pick] = useState(null);
  const column = columns.find(({ name }) => name === picked);
  const hasNames = rows.some(({ role }) => role === "names");
  const lines = hasNames ? rows : [{ role: "names", cells: columns.map(({ name }) => name) }, ...rows];
  const cell = (role) => (text, index) => {
    const { name, role: use } = columns[index];
    const className = [use, name === picked && "picked"].filter(Boolean).join(" ");
    const content = role === "names"
      ? createElement("button", { title: name, "aria-label": name, "aria-pressed": name === picked }, text)
      : createElement("span", null, text);
    return createElement("td", { key: index, className, onClick: () => pick(name === picked ? null : name) }, content);
  };
  const line = (row, key) =>
    createElement(
      "tr",
      { key, className: `is-${row.role}` },
      rowNumber(row, picksNames),
      row.cells.map(cell(row.role)),
    );
  return createElement(
    "div",
    { id, hidden: !rows.length },
    createElement(
      "div",
      { className: "sheet", tabIndex: 0, role: "region", "aria-label": "Your first rows" },
      createElement("table", null, createElement("tbody", null, lines.map(line))),
    ),
    // The page's listener must see the click before the buttons go.
    column && uses(column, () => setTimeout(pick, 0, null)),
  );
};
