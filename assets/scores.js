// The side bar's row for each score.
import { createElement } from "./internals.js";
import { editButton } from "./native.js";

const ARROWS = { higher: "↑", lower: "↓" };

const row = ({ name, brief, colour, isActive, direction, caution }) => {
  const other = direction === "higher" ? "lower" : "higher";
  const meaning = `${direction} values of ${name} point to positive`;
  return createElement(
    "li",
    { key: name, className: isActive ? "active" : null },
    editButton(
      [["active", name]],
      { className: "name", title: name, "aria-pressed": isActive },
      createElement("i", { style: { background: colour } }),
      createElement("span", null, brief),
    ),
    editButton(
      [["active", name], ["direction", other]],
      { className: "direction", title: `Now ${meaning}. Click to switch.`, "aria-label": `${meaning}: switch` },
      `${ARROWS[direction]} ${direction}`,
    ),
    editButton([["remove-score", name]], { className: "remove", "aria-label": `Remove ${name}` }, "×"),
    caution && createElement("small", null, caution),
  );
};

export const ScoreRows = ({ id, rows }) => createElement("ul", { id }, rows.map(row));
