// The side bar's row for each score.
import { createElement } from "./internals.js";

const ARROWS = { higher: "↑", lower: "↓" };

const editing = (edits, props, ...children) =>
  createElement("button", { ...props, "data-edits": JSON.stringify(edits) }, ...children);

const row = ({ name, brief, colour, isActive, direction, caution }) => {
  const other = direction === "higher" ? "lower" : "higher";
  const meaning = `${direction} values of ${name} point to positive`;
  return createElement(
    "li",
    { key: name, className: isActive ? "active" : null },
    editing(
      [["active", name]],
      { className: "name", title: name, "aria-pressed": isActive },
      createElement("i", { style: { background: colour } }),
      createElement("span", null, brief),
    ),
    editing(
      [["active", name], ["direction", other]],
      { className: "direction", title: `Now ${meaning}. Click to switch.`, "aria-label": `${meaning}: switch` },
      `${ARROWS[direction]} ${direction}`,
    ),
    editing([["remove-score", name]], { className: "remove", "aria-label": `Remove ${name}` }, "×"),
    caution && createElement("small", null, caution),
  );
};

export const ScoreRows = ({ id, rows }) => createElement("ul", { id }, rows.map(row));
